alter table stored_posts
    add handle text,                       -- the name to show, where the author is an opaque id
    add quote_of text,                     -- the id of the post that this one quotes
    add original_author text,              -- of the post that this one reposts or quotes
    add restriction text;                  -- adult or unquotable
