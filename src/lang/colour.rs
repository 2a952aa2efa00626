//! The host's colour codes: `&+x` foreground, `&-x` background, `&=xy` both and `&n` off. `&&` is one `&`.

/// The code that `text` opens with, if any, and the text after it.
pub fn split_code(text: &[u8]) -> Option<(&[u8], &[u8])> {
    match text {
        [b'&', b'=', _, _, ..] => Some(text.split_at(4)),
        [b'&', b'+' | b'-', _, ..] => Some(text.split_at(3)),
        [b'&', b'n' | b'N', ..] => Some(text.split_at(2)),
        _ => None,
    }
}

/// The text after the codes that it opens with.
pub fn skip_codes(mut text: &[u8]) -> &[u8] {
    while let Some((_, rest)) = split_code(text) {
        text = rest;
    }
    text
}

/// The bytes that a reader sees.
pub fn without_codes(mut text: &[u8]) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let ([byte @ b'&', b'&', rest @ ..] | [byte, rest @ ..]) = skip_codes(text) else { return None };
        text = rest;
        Some(*byte)
    })
}

/// A name without the "a", "an", "the" or "some" that it opens with, and with all its codes.
pub fn without_article(mut name: &[u8]) -> Vec<u8> {
    let opens_with = |article: &[u8]| {
        without_codes(name).take(article.len()).map(|b| b.to_ascii_lowercase()).eq(article.iter().copied())
    };
    let article = ["a ", "an ", "the ", "some "].into_iter().find(|article| opens_with(article.as_bytes()));
    let mut bare = Vec::with_capacity(name.len());
    for _ in 0..article.map_or(0, str::len) {
        let (codes, rest) = name.split_at(name.len() - skip_codes(name).len());
        bare.extend(codes);
        name = &rest[1..];
    }
    bare.extend(name);
    bare
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_article_goes_and_its_colours_stay() {
        for (name, bare) in [("&+La&n &+Wsword", "&+L&n&+Wsword"), ("The Orb", "Orb"), ("anvil", "anvil"), ("a", "a")] {
            assert_eq!(super::without_article(name.as_bytes()), bare.as_bytes());
        }
    }

    #[test]
    fn codes_vanish_and_a_doubled_ampersand_is_text() {
        let seen: Vec<u8> = super::without_codes(b"&+r&=bwsalt &&n &-gpepper&N & co&+").collect();
        assert_eq!(seen, b"salt &n pepper & co&+");
    }
}
