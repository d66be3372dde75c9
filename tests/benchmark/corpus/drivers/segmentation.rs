// Splits standard input into graphemes, words and sentences.

use library::UnicodeSegmentation;
use std::io::Read;

fn summarize<'a>(pieces: impl Iterator<Item = &'a str>) {
    let (count, hash) = pieces.fold((0, 0usize), |(count, hash), piece| {
        (count + 1, hash.wrapping_mul(31).wrapping_add(piece.len()))
    });
    println!("{} {:x}", count, hash);
}

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    summarize(text.graphemes(true));
    summarize(text.graphemes(true).rev());
    summarize(text.unicode_words());
    summarize(text.split_word_bounds().rev());
    summarize(text.unicode_sentences());
}
