//! The message for each mistake. Update with `TRYBUILD=overwrite cargo test --test ui`.

use std::fs;

#[rustversion::attr(not(stable(1.95)), ignore = "the snapshots hold rustc 1.95's own wording")]
#[test]
fn mistakes_that_cargo_check_shows() {
    trybuild::TestCases::new().compile_fail("check/*.rs");
}

#[rustversion::attr(not(stable(1.95)), ignore = "the snapshots hold rustc 1.95's own wording")]
#[test]
fn mistakes_that_need_cargo_build() {
    // A case that passes makes trybuild build, and not only check.
    let cases = trybuild::TestCases::new();
    cases.pass("pass/*.rs");
    cases.compile_fail("build/*.rs");
}

#[test]
fn each_mistake_gives_one_error_in_the_users_terms() {
    let files = ["check", "build"].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    for case in files.map(|file| file.unwrap().path()).filter(|path| path.extension().unwrap() == "rs") {
        let output = fs::read_to_string(case.with_extension("stderr")).unwrap();
        let errors: Vec<_> = output.lines().filter(|line| line.starts_with("error")).collect();
        assert_eq!(errors.len(), 1, "{case:?}");
        // The compiler's own messages name these, which are worded to be read.
        let worded = ["__private::split_of_a", "__private::out_and_boxed", "__private::pad_shift_and_roll"];
        let error = worded.iter().fold(errors[0].to_owned(), |error, name| error.replace(name, ""));
        assert!(!["__", "Octal", "Len<", "Desc<", "Call<"].iter().any(|hidden| error.contains(hidden)), "{case:?}");
        let place = output.lines().find(|line| line.contains("-->")).unwrap();
        // A method's own constant fails inside the library, and a note gives the call.
        let in_method = ["reshape_count", "view_method_"].iter().any(|name| case.to_str().unwrap().contains(name));
        assert!(if in_method { &output } else { place }.contains(case.to_str().unwrap()), "{case:?} points at {place}");
    }
}
