//! What a project without the `alloc` feature is told.

mod scratch;

#[test]
fn boxed_without_the_alloc_feature_says_to_turn_it_on() {
    let source = "pub fn halves() { tensorcat::split!([1, 2], sizes = [1, 1], boxed = true).0.reverse(); }";
    let output =
        scratch::cargo("no_alloc", "lib.rs", source).args(["check", "--message-format=short"]).output().unwrap();
    let output = String::from_utf8(output.stderr).unwrap();
    let errors: Vec<_> = output.lines().filter(|line| line.starts_with("src/lib.rs")).collect();
    assert!(matches!(errors[..], [error] if error.contains("turn on tensorcat's `alloc` feature")), "{output}");
}
