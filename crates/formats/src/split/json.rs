//! JSON values, kept as source text so that numbers and escapes pass through unchanged.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// The source of one valid value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct JsonValue<'a>(pub(crate) &'a str);

/// A member of an object, or an element with a name.
pub(crate) type Member<'a> = (Cow<'a, str>, JsonValue<'a>);

/// A scalar in an array.
#[derive(Debug)]
pub(crate) enum Element<'a> {
    Null,
    Boolean,
    Number(f64),
    Text(Cow<'a, str>),
}

/// The scalars of nested arrays, in order, and their shape.
#[derive(Debug, Default)]
pub(crate) struct FlatArray<'a> {
    pub(crate) elements: Vec<Element<'a>>,
    /// The length of each run of scalars between two brackets.
    pub(crate) list_lengths: Vec<usize>,
    /// For each element of the outer array, the number of scalars up to its end.
    pub(crate) child_ends: Vec<usize>,
    pub(crate) is_nested: bool,
}

impl<'a> JsonValue<'a> {
    pub(crate) fn parse(text: &'a [u8]) -> serde_json::Result<JsonValue<'a>> {
        Ok(JsonValue(serde_json::from_slice::<&RawValue>(text)?.get()))
    }

    /// Parses an object into `members`, in order and with any repeated names.
    pub(crate) fn parse_object(
        text: &'a str,
        members: &mut Vec<Member<'a>>,
    ) -> serde_json::Result<()> {
        fn parse<'a, Name: Deserialize<'a> + Into<Cow<'a, str>>>(
            text: &'a str,
            members: &mut Vec<Member<'a>>,
        ) -> serde_json::Result<()> {
            members.clear();
            let mut deserializer = serde_json::Deserializer::from_str(text);
            deserializer.deserialize_map(MemberVisitor::<Name>(members, PhantomData))?;
            deserializer.end()
        }
        // Borrowed names are faster, but they cannot have escapes.
        parse::<&str>(text, members).or_else(|_| parse::<LossyString>(text, members))
    }

    pub(crate) fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub(crate) fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    /// Its members. Only an object has any.
    pub(crate) fn members(self) -> Vec<Member<'a>> {
        let mut members = Vec::new();
        if self.is_object() {
            let _ = JsonValue::parse_object(self.0, &mut members);
        }
        members
    }

    /// Its elements. Only an array has any.
    pub(crate) fn elements(self) -> Vec<JsonValue<'a>> {
        let elements = self.is_array().then(|| serde_json::from_str::<Vec<&RawValue>>(self.0).ok());
        elements.into_iter().flatten().flatten().map(|element| JsonValue(element.get())).collect()
    }

    /// The first element of an array, if it is an object. The other elements are not parsed.
    pub(crate) fn first_object(self) -> Option<JsonValue<'a>> {
        let rest = self.0.strip_prefix('[')?.trim_ascii_start();
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
        Some(JsonValue(rest.starts_with('{').then(|| values.next())??.ok()?.get()))
    }

    /// The scalars of an array. `None` if it has an object, or more than `max_count` scalars.
    pub(crate) fn flatten(self, max_count: usize) -> Option<FlatArray<'a>> {
        let mut array = FlatArray::default();
        let flattener = Flattener { array: &mut array, max_count, depth: 0, list_start: &mut 0 };
        flattener.deserialize(&mut serde_json::Deserializer::from_str(self.0)).ok()?;
        Some(array)
    }

    /// The text of a string. An unpaired surrogate becomes U+FFFD.
    #[inline]
    pub(crate) fn as_string(self) -> Option<Cow<'a, str>> {
        match self.0.strip_prefix('"')?.strip_suffix('"')? {
            plain if memchr::memchr(b'\\', plain.as_bytes()).is_none() => Some(plain.into()),
            _ => serde_json::from_str::<LossyString>(self.0).ok().map(|string| string.0),
        }
    }

    /// Its value in a table: the text of a string, nothing for `null`, and otherwise its source.
    pub(crate) fn to_plain(self) -> Cow<'a, str> {
        match self.as_string() {
            Some(text) => text,
            None if self.0 == "null" => "".into(),
            None => self.to_one_line(),
        }
    }

    /// Its source without line breaks, which are never inside a string.
    pub(crate) fn to_one_line(self) -> Cow<'a, str> {
        match memchr::memchr2(b'\r', b'\n', self.0.as_bytes()) {
            Some(_) => self.0.replace(['\r', '\n'], "").into(),
            None => self.0.into(),
        }
    }
}

/// The source of an object with these `members`.
pub(crate) fn format_object<'a>(members: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<u8> {
    let mut object = vec![b'{'];
    for (name, value) in members {
        object.extend((object.len() > 1).then_some(b','));
        // Writing to memory cannot fail.
        let _ = serde_json::to_writer(&mut object, name);
        object.extend([b":", value.as_bytes()].into_iter().flatten());
    }
    object.push(b'}');
    object
}

/// The message of `error`, without its position.
pub(crate) fn describe_error(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).into()
}

/// `text` without two common extensions of JSON. Comments and Markdown fences become spaces,
/// `Infinity` becomes `null` of the same length, and `NaN` becomes `nan_replacement`.
pub(crate) fn remove_extensions(text: &[u8], nan_replacement: &[u8]) -> Vec<u8> {
    let (mut output, mut rest) = (Vec::with_capacity(text.len()), text);
    while let Some(&first) = rest.first() {
        let mut length = 1;
        match rest {
            [b'"', ..] => {
                while let Some(distance) =
                    rest.get(length..).and_then(|it| memchr::memchr2(b'"', b'\\', it))
                {
                    length += distance + 1;
                    if rest[length - 1] == b'"' {
                        break;
                    }
                    length += 1;
                }
                output.extend_from_slice(&rest[..length.min(rest.len())]);
            }
            [b'#' | b'`', ..] | [b'/', b'/', ..] => {
                length = super::lines::find_line_end(rest, 0);
                output.resize(output.len() + length, b' ');
            }
            [b'N', b'a', b'N', ..] => {
                length = 3;
                output.extend_from_slice(nan_replacement);
            }
            _ if rest.strip_prefix(b"-").unwrap_or(rest).starts_with(b"Infinity") => {
                length = "Infinity".len() + usize::from(first == b'-');
                output.extend_from_slice(&b"null     "[..length]);
            }
            _ => output.push(first),
        }
        rest = rest.get(length..).unwrap_or_default();
    }
    output
}

struct LossyString<'a>(Cow<'a, str>);

impl<'a> Deserialize<'a> for LossyString<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(LossyString("".into()))
    }
}

impl<'a> Visitor<'a> for LossyString<'a> {
    type Value = LossyString<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_borrowed_bytes<E>(self, bytes: &'a [u8]) -> Result<Self, E> {
        Ok(LossyString(
            str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from),
        ))
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Self, E> {
        let text = LossyString("".into()).visit_borrowed_bytes::<E>(bytes)?;
        Ok(LossyString(text.0.into_owned().into()))
    }
}

impl<'a> From<LossyString<'a>> for Cow<'a, str> {
    fn from(string: LossyString<'a>) -> Self {
        string.0
    }
}

struct MemberVisitor<'a, 'v, Name>(&'v mut Vec<Member<'a>>, PhantomData<Name>);

impl<'a, Name: Deserialize<'a> + Into<Cow<'a, str>>> Visitor<'a> for MemberVisitor<'a, '_, Name> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some((name, value)) = map.next_entry::<Name, &RawValue>()? {
            self.0.push((name.into(), JsonValue(value.get())));
        }
        Ok(())
    }
}

struct Flattener<'a, 'v> {
    array: &'v mut FlatArray<'a>,
    max_count: usize,
    depth: usize,
    /// The number of scalars before the last bracket.
    list_start: &'v mut usize,
}

impl<'a> Flattener<'a, '_> {
    fn push<E: de::Error>(self, element: Element<'a>) -> Result<(), E> {
        self.array.elements.push(element);
        if self.array.elements.len() <= self.max_count { Ok(()) } else { Err(E::custom("")) }
    }

    fn end_list(&mut self) {
        let count = self.array.elements.len();
        let length = count - std::mem::replace(self.list_start, count);
        self.array.list_lengths.extend((length > 0).then_some(length));
    }
}

impl<'a> DeserializeSeed<'a> for Flattener<'a, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for Flattener<'a, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array or a scalar")
    }

    fn visit_seq<S: SeqAccess<'a>>(mut self, mut sequence: S) -> Result<(), S::Error> {
        self.end_list();
        self.array.is_nested |= self.depth > 0;
        loop {
            let (max_count, depth) = (self.max_count, self.depth + 1);
            let child =
                Flattener { array: self.array, max_count, depth, list_start: self.list_start };
            if sequence.next_element_seed(child)?.is_none() {
                self.end_list();
                return Ok(());
            } else if self.depth == 0 {
                self.array.child_ends.push(self.array.elements.len());
            }
        }
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.push(Element::Null)
    }

    fn visit_bool<E: de::Error>(self, _: bool) -> Result<(), E> {
        self.push(Element::Boolean)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<(), E> {
        self.push(Element::Number(number as f64))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<(), E> {
        self.push(Element::Number(number as f64))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<(), E> {
        self.push(Element::Number(number))
    }

    fn visit_borrowed_str<E: de::Error>(self, text: &'a str) -> Result<(), E> {
        self.push(Element::Text(text.into()))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.push(Element::Text(text.to_owned().into()))
    }
}
