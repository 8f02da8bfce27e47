use std::cell::RefCell;
use tensorcat::Tensor2;

thread_local!(static WIRE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });

#[defmt::global_logger]
struct Recorder;

// SAFETY: each thread has its own buffer, so nothing needs a lock.
unsafe impl defmt::Logger for Recorder {
    fn acquire() {}
    unsafe fn flush() {}
    unsafe fn release() {}
    unsafe fn write(bytes: &[u8]) {
        WIRE.with_borrow_mut(|wire| wire.extend_from_slice(bytes));
    }
}

defmt::timestamp!("");

fn wire(value: impl defmt::Format) -> Vec<u8> {
    defmt::println!("{}", value);
    WIRE.take()
}

fn contains(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

#[test]
fn a_tensor_is_logged_as_its_nested_array() {
    let array = [[0xA1u8, 0xA2, 0xA3], [0xB1, 0xB2, 0xB3]];
    // A frame starts with two bytes that number the log statement.
    let encoded = wire(array).split_off(2);
    assert!(contains(&encoded, &array[1]));
    assert!(contains(&wire(Tensor2::new(array)), &encoded));
}

#[test]
fn an_error_is_logged_with_its_numbers() {
    let error = Tensor2::<u8, 7, 11>::ref_from_slice(&[0; 99]).unwrap_err();
    assert!(contains(&wire(error), &[99, 0, 0, 0, 77, 0, 0, 0]));
}
