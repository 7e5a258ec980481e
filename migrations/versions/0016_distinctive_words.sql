-- Made and dropped with the day's word blocks.
create table distinctive_words (
    topic_id bigint primary key,
    collection_id integer not null,
    day date not null,
    words text not null                    -- written as in topic_evidence
);
create index on distinctive_words (collection_id, day);

delete from indexed_days;
delete from word_blocks;
update analyses set published_at = null;
