use std::collections::HashSet;
use std::panic::catch_unwind;
use std::rc::Rc;
use tensorcat::{ErrorKind, Tensor, Tensor1, Tensor2, Tensor3, Tensor6};

#[test]
fn memory_is_row_major_with_nothing_added() {
    let t = Tensor3::<usize, 3, 4, 5>::from_fn(|[i, j, k]| i * 100 + j * 10 + k);
    assert_eq!([t.as_slice()[5], t.as_slice()[20], t.as_slice()[59]], [10, 100, 234]);
    assert_eq!([t[[0, 1, 0]], t[[1, 0, 0]], t.as_array()[2][3][4]], [10, 100, 234]);
    assert_eq!(size_of::<Tensor6<u16, 1, 2, 3, 4, 5, 6>>(), 1440);
    assert_eq!(Tensor6::<u16, 1, 2, 3, 4, 5, 6>::STRIDES, [720, 360, 120, 30, 6, 1]);
}

#[test]
fn each_index_is_checked_against_its_own_axis() {
    let mut t = Tensor2::new([[1, 2, 3], [4, 5, 6]]);
    assert_eq!([t.get([0, 3]), t.get([2, 0]), t.get([usize::MAX, 1])], [None; 3]);
    assert_eq!(t.get_mut([0, 3]), None);
    let message = catch_unwind(|| t[[0, 3]]).unwrap_err().downcast::<String>().unwrap();
    assert_eq!(*message, "index [0, 3] is out of bounds for a tensor of shape [2, 3]");
}

#[test]
fn any_length_may_be_zero() {
    let empty = Tensor3::<u8, { usize::MAX }, { usize::MAX }, 0>::from_fn(|_| unreachable!());
    assert_eq!((empty.as_slice().len(), empty.get([9, 9, 0])), (0, None));
}

#[test]
fn a_slice_of_the_exact_length_is_viewed_in_place() {
    let mut data = [1, 2, 3, 4, 5, 6, 7];
    assert_eq!(Tensor2::<i32, 2, 3>::ref_from_slice(&data[1..]).unwrap().as_ptr(), data[1..].as_ptr());
    assert_eq!(Tensor2::<i32, 2, 3>::ref_from_slice(&data).unwrap_err().kind(), ErrorKind::Length);
    assert_eq!(Tensor2::<i32, 2, 3>::mut_from_slice(&mut data[2..]).unwrap_err().kind(), ErrorKind::Length);
}

#[test]
fn elements_need_no_trait_and_are_dropped_once() {
    let owner = Rc::new(());
    let tensor = Tensor2::<Rc<()>, 2, 3>::from_fn(|_| owner.clone());
    let array = tensor.map(|element| element).reshape::<Tensor1<_, 6>>().into_array();
    let boxed = Tensor1::<_, 4>::boxed_splat(owner.clone());
    assert_eq!(Rc::strong_count(&owner), 17);
    drop((tensor, array, boxed));
    let interrupted = catch_unwind(|| Tensor1::<_, 5>::from_fn(|[i]| if i < 3 { owner.clone() } else { panic!() }));
    assert!(interrupted.is_err());
    assert_eq!(Rc::strong_count(&owner), 1);
}

#[test]
fn it_is_covariant_and_has_the_standard_traits() {
    fn shorten<'a>(tensor: Tensor1<&'static str, 1>, _: &'a str) -> Tensor1<&'a str, 1> {
        tensor
    }
    fn is_portable(_: impl Send + Sync + Unpin + Copy) {}
    is_portable(shorten(Tensor1::new(["a"]), &String::from("local")));
    let (zeros, ones) = (Tensor2::<u8, 40, 2>::default(), Tensor2::from([[1; 2]; 40]));
    assert_eq!(HashSet::from([zeros, ones, Tensor2::splat(0)]).len(), 2);
    assert_eq!(format!("{:?}", Tensor2::new([[1, 2], [3, 4]])), "[[1, 2], [3, 4]]");
}

#[test]
fn the_trait_describes_any_tensor() {
    fn describe<X: Tensor>(_: X) -> (usize, usize, &'static [usize], &'static [usize]) {
        (X::RANK, X::LEN, X::SHAPE, X::STRIDES)
    }
    assert_eq!(describe(Tensor2::new([[0; 3]; 2])), (2, 6, &[2, 3][..], &[3, 1][..]));
}

#[test]
#[cfg_attr(miri, ignore = "slow")]
fn display_matches_numpy() {
    macro_rules! shown {
        ($($shape:tt)+) => {[$({
            let mut tensor = <oracle::tensor!(i64, $shape)>::splat(0);
            tensor.iter_mut().zip(0..).for_each(|(element, nth)| *element = nth * 7 % 1013 - 9);
            tensor.to_string()
        }),+]};
    }
    let shown =
        shown!([3] [2, 3] [2, 2, 3] [2, 1, 2, 2] [40] [2, 30] [2, 2, 25] [1001] [7, 143] [8, 7, 20] [2, 600] [2, 0]);
    assert_eq!(shown.join("\n--\n") + "\n", include_str!("../fixtures/display.txt"));
}
