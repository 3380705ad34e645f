//! What a change did to a changelog, and which findings it brought.
