alter table imports
    add posts_digest text,                 -- of its posts as they were read, to know them once the file has grown
    add file_times timestamptz[] not null default '{}';  -- when it was last changed, at each size that was imported

-- The vectors of up to 16 posts share a row, and no step keeps a second copy.
update steps set output = null where step = 'vectorize';
alter table post_vectors rename to single_vectors;
alter index post_vectors_pkey rename to single_vectors_pkey;

create table post_vectors (
    analysis_id bigint not null,
    block bigint not null,                 -- post_key / 16
    post_keys bigint[] not null,
    terms text[] not null,                 -- each post's, between spaces
    ends integer[] not null,               -- the place of each post's last weight
    weights real[] not null,
    primary key (analysis_id, block)
) with (toast_tuple_target = 8160);        -- so that a row which fits a page is not compressed

create aggregate pg_temp.concatenate(real[]) (sfunc = array_cat, stype = real[], initcond = '{}');
insert into post_vectors
select analysis_id, block, array_agg(post_key order by post_key),
       array_agg(array_to_string(terms, ' ') order by post_key), array_agg(last_weight order by post_key),
       pg_temp.concatenate(weights order by post_key)
from (select *, post_key / 16 as block,
             sum(cardinality(weights)) over (partition by analysis_id, post_key / 16 order by post_key) as last_weight
      from single_vectors) numbered
group by analysis_id, block;
drop aggregate pg_temp.concatenate(real[]);

create or replace view post_terms as
select a.collection, a.day, p.id as post_id, string_to_array(v.terms[place], ' ') as terms,
       v.weights[coalesce(v.ends[place - 1], 0) + 1 : v.ends[place]] as weights, p.post_key
from current_analyses a
join stored_posts p using (collection_id, day)
join post_vectors v on v.analysis_id = a.analysis_id and v.block = p.post_key / 16
cross join array_position(v.post_keys, p.post_key) as place
where place notnull;

drop table single_vectors;

-- The default compression takes longer than the rest of storing a day's vocabulary. A server may lack LZ4.
do $$ begin
    alter table day_terms
        alter terms set compression lz4, alter spellings set compression lz4,
        alter posts_with_term set compression lz4;
    alter table post_vectors alter terms set compression lz4, alter weights set compression lz4;
exception when feature_not_supported then
end $$;
