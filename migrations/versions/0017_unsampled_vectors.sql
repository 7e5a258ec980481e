-- No query is planned by these, and sampling them takes longer than sampling all other tables.
alter table post_vectors
    alter post_keys set statistics 0, alter terms set statistics 0,
    alter ends set statistics 0, alter weights set statistics 0;
