//! Ratings and names as text.

use ninefold_core::Named;
use ninefold_explain::{Rating, RatingError, RatingRange, Technique};

#[test]
fn ratings_read_back() {
    for rating in (0..=u8::MAX).map(Rating::from_tenths) {
        assert_eq!(rating.to_string().parse(), Ok(rating));
    }
    for text in ["", ".", "4.", ".5", "4.25", "+4.2", "4,2", "4.x", "25.6", "4.2.1", "4.é"] {
        assert_eq!(text.parse::<Rating>(), Err(RatingError::Malformed), "{text}");
    }
}

#[test]
fn ranges_read_back() {
    for (text, printed) in
        [("2.6-4.4", "2.6-4.4"), ("4.2", "4.2"), ("3..5", "3.0-5.0"), ("3.0..=3", "3.0")]
    {
        assert_eq!(text.parse::<RatingRange>().unwrap().to_string(), printed);
    }
    assert_eq!("4.4-2.6".parse::<RatingRange>(), Err(RatingError::Reversed));
    assert_eq!("2.6-".parse::<RatingRange>(), Err(RatingError::Malformed));
}

#[test]
fn techniques_read_back_and_ascend() {
    for &technique in Technique::ALL {
        assert_eq!(technique.name().parse(), Ok(technique));
    }
    assert!(Technique::ALL.is_sorted_by_key(|technique| technique.base_rating()));
    let message = "xwing".parse::<Technique>().unwrap_err().to_string();
    assert!(
        message.starts_with("\"xwing\" is not one of last-cell, ") && message.contains(" x-wing, ")
    );
}
