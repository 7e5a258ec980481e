-- A row stays until a later attempt to send that kind of message succeeds.
create table failed_deliveries (
    collection_id integer not null references collections,
    kind text not null,                    -- digest, weekly digest or alert
    error text not null,                   -- names a target by its place, never by its URL
    primary key (collection_id, kind)
);
