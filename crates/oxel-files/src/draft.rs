//! The hidden name under which something is written until it is whole.

pub(crate) fn drafts() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".oxel-").suffix(".tmp");
    builder
}
