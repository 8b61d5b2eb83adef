//! Finds the numbers that JSON would lose in silence: it writes NaN as `null`, and reads a huge integer back rounded.

use serde_core::ser::{self, Error as _, Serialize};
use serde_json::Error;

pub(super) fn check_numbers(value: &(impl Serialize + ?Sized)) -> Result<(), Error> {
    value.serialize(Check)
}

fn require(holds: bool, number: &dyn std::fmt::Display) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::custom(format_args!("it holds the number {number}"))) }
}

struct Check;

macro_rules! accept {
    ($result:ty = $value:expr; $($method:ident($($argument:ty),*))*) => {$(
        fn $method(self, $(_: $argument),*) -> Result<$result, Error> {
            Ok($value)
        }
    )*};
}

macro_rules! look_inside {
    ($($method:ident($($argument:ty),*))*) => {$(
        fn $method<T: Serialize + ?Sized>(self, $(_: $argument,)* value: &T) -> Result<(), Error> {
            check_numbers(value)
        }
    )*};
}

impl ser::Serializer for Check {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    fn serialize_f32(self, number: f32) -> Result<(), Error> {
        require(number.is_finite(), &number)
    }

    fn serialize_f64(self, number: f64) -> Result<(), Error> {
        require(number.is_finite(), &number)
    }

    fn serialize_i128(self, number: i128) -> Result<(), Error> {
        require(i64::try_from(number).is_ok(), &number)
    }

    fn serialize_u128(self, number: u128) -> Result<(), Error> {
        require(u64::try_from(number).is_ok(), &number)
    }

    accept! {
        () = ();
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8])
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
        serialize_none() serialize_unit() serialize_unit_struct(&'static str)
        serialize_unit_variant(&'static str, u32, &'static str)
    }

    accept! {
        Self = Self;
        serialize_seq(Option<usize>) serialize_map(Option<usize>) serialize_tuple(usize)
        serialize_struct(&'static str, usize) serialize_tuple_struct(&'static str, usize)
        serialize_struct_variant(&'static str, u32, &'static str, usize)
        serialize_tuple_variant(&'static str, u32, &'static str, usize)
    }

    look_inside! {
        serialize_some() serialize_newtype_struct(&'static str)
        serialize_newtype_variant(&'static str, u32, &'static str)
    }
}

macro_rules! collections {
    ($($collection:ident: $($method:ident($($name:ty)?))*;)*) => {$(
        impl ser::$collection for Check {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? value: &T) -> Result<(), Error> {
                check_numbers(value)
            })*

            fn end(self) -> Result<(), Error> {
                Ok(())
            }
        }
    )*};
}

collections! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key() serialize_value();
    SerializeStruct: serialize_field(&'static str);
    SerializeStructVariant: serialize_field(&'static str);
}
