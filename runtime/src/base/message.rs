//! Formatting for errors that are raised while evaluating constants, where
//! `core::fmt` cannot run.

/// `?` for constants.
macro_rules! attempt {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(message) => return Err(message),
        }
    };
}

/// Returns a [`Message`] as the error unless `$condition` holds.
macro_rules! require {
    ($condition:expr, $template:expr $(, $number:expr)* $(,)?) => {
        if !$condition {
            return Err($crate::base::message::Message::new($template, [$($number),*]));
        }
    };
}
pub(crate) use {attempt, require};

const CAPACITY: usize = 256;

/// A template with up to three numbers in place of its `{}`s.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Message {
    template: &'static str,
    numbers: [usize; 3],
}

impl Message {
    pub(crate) const fn new<const N: usize>(template: &'static str, given: [usize; N]) -> Self {
        let mut numbers = [0; 3];
        numbers.split_at_mut(N).0.copy_from_slice(&given);
        Self { template, numbers }
    }

    /// Panics with this message, which in a constant is a compile error.
    #[track_caller]
    pub(crate) const fn raise(self) -> ! {
        panic!("{}", self.render(&mut [0; CAPACITY]))
    }

    #[cfg(test)]
    pub(crate) fn to_text(self) -> std::string::String {
        self.render(&mut [0; CAPACITY]).into()
    }

    const fn render(self, text: &mut [u8; CAPACITY]) -> &str {
        let mut template = self.template.as_bytes();
        let (mut len, mut used) = (0, 0);
        loop {
            template = match template {
                [] => break,
                [b'{', b'}', rest @ ..] => {
                    len += write_decimal(self.numbers[used], text.split_at_mut(len).1);
                    used += 1;
                    rest
                }
                [byte, rest @ ..] => {
                    text[len] = *byte;
                    len += 1;
                    rest
                }
            };
        }
        match str::from_utf8(text.split_at(len).0) {
            Ok(text) => text,
            Err(_) => unreachable!(),
        }
    }
}

/// Writes `number` at the start of `text` and returns its width.
const fn write_decimal(number: usize, text: &mut [u8]) -> usize {
    let width = if number < 10 { 0 } else { write_decimal(number / 10, text) };
    text[width] = b'0' + (number % 10) as u8;
    width + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_replace_the_braces_in_order() {
        let message = Message::new("{} of {}, not {}.", [0, 10, 4_147_200]);
        assert_eq!(message.to_text(), "0 of 10, not 4147200.");
    }
}
