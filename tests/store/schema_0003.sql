-- A database of release 0.1.0, with made-up rows. Never regenerate it: it is what users have stored.
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE FUNCTION public.search_text(written text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN regexp_replace(CASE WHEN (octet_length(written) = length(written)) THEN written ELSE regexp_replace(regexp_replace(NORMALIZE(written, NFKD), '[\u0300-\u036f]'::text, ''::text, 'g'::text), '[\u0e00-\u0eff\u3040-\u9fff]'::text, ' \& '::text, 'g'::text) END, '[!-/:-@[-`{-~\u2000-\u206f\u3000-\u303f]+'::text, ' '::text, 'g'::text);
CREATE FUNCTION public.topic_words(title text, keywords text[]) RETURNS tsvector
    LANGUAGE sql IMMUTABLE COST 2000 PARALLEL SAFE
    RETURN to_tsvector('simple'::regconfig, public.search_text(((title || ' '::text) || array_to_string(keywords, ' '::text))));
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.analyses (
    analysis_id bigint NOT NULL,
    collection_id integer NOT NULL,
    day date NOT NULL,
    method text NOT NULL,
    settings jsonb NOT NULL,
    version text NOT NULL,
    data_version bigint,
    timings jsonb,
    ranked_at timestamp with time zone,
    linked_at timestamp with time zone,
    published_at timestamp with time zone,
    authors integer,
    link_version bigint,
    link_basis bigint[]
);
ALTER TABLE public.analyses ALTER COLUMN analysis_id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.analyses_analysis_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.assignments (
    topic_id bigint NOT NULL,
    post_key bigint NOT NULL,
    membership real NOT NULL,
    is_primary boolean NOT NULL
);
CREATE TABLE public.budgets (
    collection_id integer NOT NULL,
    source text NOT NULL,
    day date NOT NULL,
    spent integer NOT NULL
);
CREATE TABLE public.collections (
    collection_id integer NOT NULL,
    name text NOT NULL,
    timezone text NOT NULL,
    method text NOT NULL,
    tuning jsonb NOT NULL,
    configured jsonb DEFAULT '{}'::jsonb NOT NULL,
    last_run_at timestamp with time zone,
    last_error text,
    artifact_tag text DEFAULT "left"(md5((random())::text), 8) NOT NULL
);
ALTER TABLE public.collections ALTER COLUMN collection_id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.collections_collection_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.crawl_gaps (
    collection_id integer NOT NULL,
    source text NOT NULL,
    starts_at timestamp with time zone NOT NULL,
    ends_at timestamp with time zone NOT NULL,
    reason text NOT NULL,
    CONSTRAINT crawl_gaps_check CHECK ((starts_at < ends_at))
);
CREATE TABLE public.crawls (
    collection_id integer NOT NULL,
    source text NOT NULL,
    crawled_at timestamp with time zone,
    error text
);
CREATE TABLE public.days (
    collection_id integer NOT NULL,
    day date NOT NULL,
    posts integer NOT NULL,
    posts_version bigint NOT NULL,
    counts_version bigint NOT NULL,
    method text NOT NULL,
    is_pruned boolean DEFAULT false NOT NULL
);
CREATE VIEW public.current_analyses AS
 SELECT c.name AS collection,
    a.analysis_id,
    a.collection_id,
    a.day,
    a.method,
    a.settings,
    a.version,
    a.data_version,
    a.timings,
    a.ranked_at,
    a.linked_at,
    a.published_at
   FROM ((public.analyses a
     JOIN public.days d USING (collection_id, day, method))
     JOIN public.collections c USING (collection_id));
COMMENT ON VIEW public.current_analyses IS 'Each day''s analysis by the collection''s method, with settings and timings.';
CREATE TABLE public.cursors (
    collection_id integer NOT NULL,
    scope text NOT NULL,
    "position" jsonb NOT NULL
);
CREATE TABLE public.day_terms (
    collection_id integer NOT NULL,
    day date NOT NULL,
    fingerprint text NOT NULL,
    posts_version bigint NOT NULL,
    posts integer NOT NULL,
    terms text[] NOT NULL,
    spellings text[] NOT NULL,
    posts_with_term integer[] NOT NULL
);
CREATE TABLE public.post_densities (
    analysis_id bigint NOT NULL,
    post_key bigint NOT NULL,
    rho double precision,
    delta double precision
);
CREATE TABLE public.stored_posts (
    post_key bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    seen_at timestamp with time zone,
    reposts bigint,
    replies bigint,
    likes bigint,
    collection_id integer NOT NULL,
    day date NOT NULL,
    is_date_only boolean NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    platform text,
    author text,
    lang text,
    repost_of text,
    url text,
    text text NOT NULL
);
CREATE VIEW public.decision_graphs AS
 SELECT c.name AS collection,
    a.day,
    a.method,
    p.id AS post_id,
    d.rho,
    d.delta
   FROM (((public.analyses a
     JOIN public.collections c USING (collection_id))
     JOIN public.post_densities d USING (analysis_id))
     JOIN public.stored_posts p USING (post_key));
COMMENT ON VIEW public.decision_graphs IS 'Each post''s density (rho) and distance to a denser post (delta).';
CREATE TABLE public.digests (
    collection_id integer NOT NULL,
    day date NOT NULL,
    target text NOT NULL,
    sent_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.forgotten_names (
    collection_id integer NOT NULL,
    digest text NOT NULL
);
CREATE VIEW public.gaps AS
 SELECT c.name AS collection,
    g.source,
    g.starts_at,
    g.ends_at,
    g.reason
   FROM (public.crawl_gaps g
     JOIN public.collections c USING (collection_id));
COMMENT ON VIEW public.gaps IS 'The spans of time in which a source''s posts are missing, and why.';
CREATE TABLE public.topics (
    topic_id bigint NOT NULL,
    analysis_id bigint NOT NULL,
    rank integer NOT NULL,
    size_rank integer NOT NULL,
    influence_rank integer NOT NULL,
    is_hot boolean NOT NULL,
    is_template boolean NOT NULL,
    story_id bigint,
    status text,
    title text NOT NULL,
    title_post bigint,
    keywords text[] NOT NULL,
    examples bigint[] NOT NULL,
    posts integer NOT NULL,
    authors integer NOT NULL,
    engagement bigint,
    influence double precision NOT NULL,
    heat double precision NOT NULL,
    lift double precision,
    centre_terms text[] NOT NULL,
    centre_weights real[] NOT NULL
);
CREATE VIEW public.hot_topics AS
 SELECT a.collection,
    a.day,
    t.rank,
    t.is_hot,
    t.topic_id,
    t.story_id,
    t.status,
    t.title,
    t.keywords,
    t.posts,
    t.authors,
    t.influence,
    t.heat,
    t.engagement,
    t.lift,
    t.is_template,
    t.size_rank,
    t.influence_rank
   FROM (public.current_analyses a
     JOIN public.topics t USING (analysis_id));
COMMENT ON VIEW public.hot_topics IS 'Every topic of every day, by the collection''s method.';
COMMENT ON COLUMN public.hot_topics.collection IS 'The collection''s name.';
COMMENT ON COLUMN public.hot_topics.day IS 'The day in the collection''s time zone.';
COMMENT ON COLUMN public.hot_topics.rank IS 'Its place that day, from 1.';
COMMENT ON COLUMN public.hot_topics.is_hot IS 'Whether it stands out.';
COMMENT ON COLUMN public.hot_topics.topic_id IS 'Unique across days; changes when the day is ranked again.';
COMMENT ON COLUMN public.hot_topics.story_id IS 'Shared by the topics of one story on different days.';
COMMENT ON COLUMN public.hot_topics.status IS 'new, rising, steady, fading or returning.';
COMMENT ON COLUMN public.hot_topics.title IS 'A line that says what it is about.';
COMMENT ON COLUMN public.hot_topics.keywords IS 'Its most telling words, as people wrote them.';
COMMENT ON COLUMN public.hot_topics.posts IS 'How many posts have it as their main topic.';
COMMENT ON COLUMN public.hot_topics.authors IS 'How many different authors wrote them.';
COMMENT ON COLUMN public.hot_topics.influence IS 'Its posts'' influence, from their engagement.';
COMMENT ON COLUMN public.hot_topics.heat IS 'What the default method ranks by; comparable within a day.';
COMMENT ON COLUMN public.hot_topics.engagement IS 'Reposts, replies and likes together; null if none is known.';
COMMENT ON COLUMN public.hot_topics.lift IS 'Its words'' rate over their usual rate; null without history.';
COMMENT ON COLUMN public.hot_topics.is_template IS 'Whether many accounts posted one template.';
COMMENT ON COLUMN public.hot_topics.size_rank IS 'Its place by number of posts, the order of MDPC.';
COMMENT ON COLUMN public.hot_topics.influence_rank IS 'Its place by influence, the order of DASFA-FCM.';
CREATE TABLE public.hottopic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.import_skips (
    import_id bigint NOT NULL,
    line bigint,
    reason text NOT NULL,
    content text
);
CREATE TABLE public.imports (
    import_id bigint NOT NULL,
    collection_id integer NOT NULL,
    digest text NOT NULL,
    reading jsonb NOT NULL,
    file text NOT NULL,
    imported_at timestamp with time zone DEFAULT now() NOT NULL,
    posts bigint DEFAULT 0 NOT NULL,
    new_posts bigint DEFAULT 0 NOT NULL,
    skipped_rows bigint DEFAULT 0 NOT NULL
);
ALTER TABLE public.imports ALTER COLUMN import_id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.imports_import_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE SEQUENCE public.link_versions
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.pages (
    collection_id integer NOT NULL,
    day date NOT NULL,
    analysis_id bigint NOT NULL,
    is_in_progress boolean NOT NULL
);
CREATE TABLE public.post_vectors (
    analysis_id bigint NOT NULL,
    post_key bigint NOT NULL,
    terms text[] NOT NULL,
    weights real[] NOT NULL
);
CREATE VIEW public.post_terms AS
 SELECT a.collection,
    a.day,
    p.id AS post_id,
    v.terms,
    v.weights,
    v.post_key
   FROM ((public.current_analyses a
     JOIN public.post_vectors v USING (analysis_id))
     JOIN public.stored_posts p USING (post_key, day));
COMMENT ON VIEW public.post_terms IS 'Each post''s features under the collection''s method.';
COMMENT ON COLUMN public.post_terms.collection IS 'The collection''s name.';
COMMENT ON COLUMN public.post_terms.day IS 'The post''s day.';
COMMENT ON COLUMN public.post_terms.post_id IS 'posts.id';
COMMENT ON COLUMN public.post_terms.terms IS 'Its terms, stemmed.';
COMMENT ON COLUMN public.post_terms.weights IS 'The weight of each term; the vector has length 1.';
COMMENT ON COLUMN public.post_terms.post_key IS 'posts.post_key';
CREATE VIEW public.posts AS
 SELECT c.name AS collection,
    p.id,
    p.platform,
    p.created_at,
    p.day,
    p.text,
    p.author,
    p.url,
    p.reposts,
    p.replies,
    p.likes,
    p.lang,
    p.repost_of,
    p.post_key
   FROM (public.stored_posts p
     JOIN public.collections c USING (collection_id));
COMMENT ON VIEW public.posts IS 'Every stored post, once.';
COMMENT ON COLUMN public.posts.collection IS 'The collection''s name.';
COMMENT ON COLUMN public.posts.id IS 'The platform''s or the file''s own id. Unrelated files can share one.';
COMMENT ON COLUMN public.posts.platform IS 'x, weibo, bluesky or mastodon; null if not known.';
COMMENT ON COLUMN public.posts.created_at IS 'When it was posted; 00:00 UTC if only the date is known.';
COMMENT ON COLUMN public.posts.day IS 'Its day in the collection''s time zone.';
COMMENT ON COLUMN public.posts.text IS 'As written.';
COMMENT ON COLUMN public.posts.author IS 'The account; null if not known.';
COMMENT ON COLUMN public.posts.url IS 'Its address; null if not known.';
COMMENT ON COLUMN public.posts.reposts IS 'The latest count; null if not known.';
COMMENT ON COLUMN public.posts.replies IS 'The latest count; null if not known.';
COMMENT ON COLUMN public.posts.likes IS 'The latest count; null if not known.';
COMMENT ON COLUMN public.posts.lang IS 'The language that its source declared.';
COMMENT ON COLUMN public.posts.repost_of IS 'The id or @handle of what it reposts.';
COMMENT ON COLUMN public.posts.post_key IS 'Unique in the database: the safe column to join on.';
CREATE VIEW public.skipped_rows AS
 SELECT c.name AS collection,
    i.file,
    i.imported_at,
    s.line,
    s.reason,
    s.content
   FROM ((public.imports i
     JOIN public.collections c USING (collection_id))
     JOIN public.import_skips s USING (import_id));
COMMENT ON VIEW public.skipped_rows IS 'The rows of imported files that were no posts, and why.';
CREATE TABLE public.steps (
    collection_id integer NOT NULL,
    day date NOT NULL,
    method text NOT NULL,
    step text NOT NULL,
    fingerprint text NOT NULL,
    seconds real NOT NULL,
    output bytea
);
ALTER TABLE ONLY public.steps ALTER COLUMN output SET STORAGE EXTERNAL;
ALTER TABLE public.stored_posts ALTER COLUMN post_key ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.stored_posts_post_key_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1000
);
CREATE VIEW public.stories AS
 SELECT hot_topics.collection,
    hot_topics.story_id,
    (array_agg(hot_topics.title ORDER BY hot_topics.day DESC))[1] AS title,
    min(hot_topics.day) AS first_day,
    max(hot_topics.day) AS last_day,
    (array_agg(hot_topics.day ORDER BY hot_topics.posts DESC, hot_topics.day))[1] AS peak_day,
    sum(hot_topics.posts) AS posts,
    count(*) AS days,
    min(hot_topics.rank) AS best_rank
   FROM public.hot_topics
  WHERE (hot_topics.story_id IS NOT NULL)
  GROUP BY hot_topics.collection, hot_topics.story_id;
COMMENT ON VIEW public.stories IS 'The topics of different days that are about one thing, as one row.';
COMMENT ON COLUMN public.stories.collection IS 'The collection''s name.';
COMMENT ON COLUMN public.stories.story_id IS 'hot_topics.story_id; it stays when a day is ranked again.';
COMMENT ON COLUMN public.stories.title IS 'The title of its latest topic.';
COMMENT ON COLUMN public.stories.first_day IS 'The day of its first topic.';
COMMENT ON COLUMN public.stories.last_day IS 'The day of its latest topic.';
COMMENT ON COLUMN public.stories.peak_day IS 'The day on which it had the most posts.';
COMMENT ON COLUMN public.stories.posts IS 'Its posts on all days together.';
COMMENT ON COLUMN public.stories.days IS 'On how many days it was a topic.';
COMMENT ON COLUMN public.stories.best_rank IS 'The highest place that it reached; 1 is the top.';
CREATE SEQUENCE public.story_ids
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE VIEW public.term_counts AS
 SELECT c.name AS collection,
    d.day,
    t.term,
    t.spelling,
    t.posts
   FROM ((public.day_terms d
     JOIN public.collections c USING (collection_id))
     CROSS JOIN LATERAL UNNEST(d.terms, d.spellings, d.posts_with_term) t(term, spelling, posts));
COMMENT ON VIEW public.term_counts IS 'How many of a day''s posts had each term.';
CREATE TABLE public.tombstones (
    collection_id integer NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C"
);
CREATE VIEW public.topic_posts AS
 SELECT a.collection,
    a.day,
    t.topic_id,
    t.rank,
    p.id AS post_id,
    m.membership,
    m.is_primary,
    m.post_key
   FROM (((public.current_analyses a
     JOIN public.topics t USING (analysis_id))
     JOIN public.assignments m USING (topic_id))
     JOIN public.stored_posts p USING (post_key, day));
COMMENT ON VIEW public.topic_posts IS 'Which posts are in which topic. A post in no topic has no row.';
COMMENT ON COLUMN public.topic_posts.collection IS 'The collection''s name.';
COMMENT ON COLUMN public.topic_posts.day IS 'The topic''s day.';
COMMENT ON COLUMN public.topic_posts.topic_id IS 'hot_topics.topic_id';
COMMENT ON COLUMN public.topic_posts.rank IS 'The topic''s rank.';
COMMENT ON COLUMN public.topic_posts.post_id IS 'posts.id';
COMMENT ON COLUMN public.topic_posts.membership IS '1, or a share of 1 under a fuzzy method.';
COMMENT ON COLUMN public.topic_posts.is_primary IS 'Whether this is the post''s main topic.';
COMMENT ON COLUMN public.topic_posts.post_key IS 'posts.post_key';
ALTER TABLE public.topics ALTER COLUMN topic_id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.topics_topic_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
INSERT INTO public.analyses OVERRIDING SYSTEM VALUE VALUES
	(1, 1, '2025-03-10', 'peaks', '{"seed": 0, "method": "peaks", "topics": null, "release": "0.1.0", "parameters": {}, "stop_words": [], "granularity": 1.0, "muted_words": [], "muted_authors": []}', '0.1.0', 1, '{"rank": 0.031404026, "cluster": 0.5734773, "vectorize": 0.011270774, "preprocess": 0.046639513}', '2027-01-02 17:57:59.594456+00', '2027-01-02 17:58:00.366151+00', NULL, 38, 1, '{}'),
	(4, 1, '2025-03-11', 'peaks', '{"seed": 0, "method": "peaks", "topics": null, "release": "0.1.0", "parameters": {}, "stop_words": [], "granularity": 1.0, "muted_words": [], "muted_authors": []}', '0.1.0', 2, '{"rank": 0.022057371, "cluster": 0.019591717, "vectorize": 0.004191239, "preprocess": 0.017574023}', '2027-01-02 17:57:59.719393+00', '2027-01-02 17:58:00.366151+00', NULL, 37, 2, '{1}'),
	(7, 1, '2025-03-15', 'peaks', '{"seed": 0, "method": "peaks", "topics": null, "release": "0.1.0", "parameters": {}, "stop_words": [], "granularity": 1.0, "muted_words": [], "muted_authors": []}', '0.1.0', 3, '{"rank": 0.04091611, "cluster": 0.024338247, "vectorize": 0.004086352, "preprocess": 0.018699083}', '2027-01-02 17:57:59.825018+00', '2027-01-02 17:58:00.366151+00', NULL, 22, 3, '{1,2}'),
	(10, 1, '2025-03-10', 'mdpc', '{"seed": 0, "method": "mdpc", "topics": 2, "release": "0.1.0", "parameters": {}, "stop_words": [], "granularity": 1.0, "muted_words": [], "muted_authors": []}', '0.1.0', 1, '{"rank": 0.044591174, "cluster": 0.029410588, "vectorize": 0.012557898, "preprocess": 0.046639513}', '2027-01-02 17:57:59.970145+00', NULL, NULL, NULL, NULL, NULL),
	(13, 1, '2025-03-11', 'mdpc', '{"seed": 0, "method": "mdpc", "topics": 2, "release": "0.1.0", "parameters": {}, "stop_words": [], "granularity": 1.0, "muted_words": [], "muted_authors": []}', '0.1.0', 2, '{"rank": 0.044617385, "cluster": 0.018751021, "vectorize": 0.006698029, "preprocess": 0.017574023}', '2027-01-02 17:58:00.137551+00', NULL, NULL, NULL, NULL, NULL),
	(16, 1, '2025-03-15', 'mdpc', '{"seed": 0, "method": "mdpc", "topics": 2, "release": "0.1.0", "parameters": {}, "stop_words": [], "granularity": 1.0, "muted_words": [], "muted_authors": []}', '0.1.0', 3, '{"rank": 0.04259294, "cluster": 0.015756506, "vectorize": 0.014380305, "preprocess": 0.018699083}', '2027-01-02 17:58:00.299001+00', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.assignments VALUES
	(1, 1, 1, true),
	(1, 2, 1, true),
	(1, 3, 1, true),
	(1, 4, 1, true),
	(1, 5, 1, true),
	(1, 6, 1, true),
	(1, 7, 1, true),
	(1, 8, 1, true),
	(1, 11, 1, true),
	(1, 12, 1, true),
	(1, 13, 1, true),
	(1, 14, 1, true),
	(1, 15, 1, true),
	(1, 16, 1, true),
	(1, 18, 1, true),
	(2, 9, 1, true),
	(2, 23, 1, true),
	(2, 26, 1, true),
	(2, 29, 1, true),
	(3, 39, 1, true),
	(3, 57, 1, true),
	(3, 59, 1, true),
	(3, 60, 1, true),
	(3, 62, 1, true),
	(3, 64, 1, true),
	(3, 65, 1, true),
	(3, 66, 1, true),
	(3, 67, 1, true),
	(3, 68, 1, true),
	(3, 70, 1, true),
	(3, 75, 1, true),
	(4, 40, 1, true),
	(4, 41, 1, true),
	(4, 44, 1, true),
	(4, 45, 1, true),
	(5, 56, 1, true),
	(5, 61, 1, true),
	(5, 72, 1, true),
	(5, 73, 1, true),
	(6, 76, 1, true),
	(6, 94, 1, true),
	(6, 96, 1, true),
	(7, 81, 1, true),
	(7, 82, 1, true),
	(7, 83, 1, true),
	(8, 2, 1, true),
	(8, 5, 1, true),
	(8, 6, 1, true),
	(8, 7, 1, true),
	(8, 8, 1, true),
	(8, 11, 1, true),
	(8, 12, 1, true),
	(8, 15, 1, true),
	(8, 18, 1, true),
	(9, 1, 1, true),
	(9, 3, 1, true),
	(9, 4, 1, true),
	(9, 13, 1, true),
	(9, 14, 1, true),
	(9, 16, 1, true),
	(10, 39, 1, true),
	(10, 57, 1, true),
	(10, 62, 1, true),
	(10, 64, 1, true),
	(10, 67, 1, true),
	(10, 68, 1, true),
	(10, 70, 1, true),
	(10, 75, 1, true),
	(11, 59, 1, true),
	(11, 60, 1, true),
	(11, 65, 1, true),
	(11, 66, 1, true),
	(12, 76, 1, true),
	(12, 93, 1, true),
	(12, 94, 1, true),
	(12, 96, 1, true),
	(13, 81, 1, true),
	(13, 82, 1, true),
	(13, 83, 1, true);
INSERT INTO public.budgets VALUES
	(1, 'x', '2025-03-15', 120);
INSERT INTO public.collections OVERRIDING SYSTEM VALUE VALUES
	(1, 'default', 'UTC', 'peaks', '{}', '{}', NULL, NULL, '906b620f');
INSERT INTO public.crawl_gaps VALUES
	(1, 'mastodon', '2025-03-10 02:00:00+00', '2025-03-10 03:00:00+00', 'the server was down');
INSERT INTO public.crawls VALUES
	(1, 'mastodon', '2025-03-16 07:00:00+00', NULL);
INSERT INTO public.cursors VALUES
	(1, 'made-up', '{"newest": "42"}');
INSERT INTO public.day_terms VALUES
	(1, '2025-03-10', 'abf1470f32b812dfa5edea79d72c39fa', 1, 38, '{#stormwilla,accid,ancient,appar,bare,bean,blanket,blew,camera,candl,cheap,chose,club,coast,cold,crew,cut,desk,dinner,door,doorbel,dusti,envelop,fanci,fenc,fern,final,flood,garden,gust,hammock,hear,heard,hid,hm,home,indoor,jacket,jigsaw,kite,lunchbox,napkin,neighbour,next,novel,orchid,oven,paint,photograph,power,printer,promenad,repair,restor,road,roof,sail,scooter,scratch,shini,slept,slow,sock,stay,storm,teacher,team,thank,today,tore,towel,tree,updat,wave,wife,willa,wow,yoghurt,zip}', '{#StormWilla,accident,ancient,apparently,Barely,beans,blanket,blew,camera,Candles,cheap,chose,club,coast,cold,Crews,cut,desk,dinner,door,doorbell,dusty,envelope,fancy,fence,fern,finally,flooded,garden,gusts,hammock,hear,heard,hid,Hm,homes,indoors,jacket,jigsaw,kite,lunchbox,napkin,neighbour,next,novel,orchid,oven,painted,photographed,power,printer,promenade,repair,restoring,road,roof,sailing,scooter,scratched,shiny,slept,slow,sock,Stay,Storm,teacher,teams,Thank,today,tore,towel,trees,Update,waves,wife,Willa,Wow,yoghurt,zip}', '{6,1,1,6,1,5,1,2,1,5,1,1,5,4,5,3,2,1,1,2,2,1,1,1,2,1,1,3,2,5,1,3,1,1,1,2,3,1,1,1,1,1,1,2,1,1,1,1,2,5,1,3,1,3,2,5,5,1,1,1,1,1,1,3,15,1,1,1,1,5,1,2,3,3,2,13,1,2,1}'),
	(1, '2025-03-11', 'abf1470f32b812dfa5edea79d72c39fa', 1, 37, '{#saveourlibrary,#stormwilla,appar,barber,bare,basket,blew,camera,candl,children,chose,close,closur,club,coast,come,council,councillor,crew,crook,dawn,decis,desk,door,emigr,fenc,fix,flatmat,garden,go,heard,heavi,held,hid,homework,husband,jumper,lane,learn,librari,lost,mill,misplac,napkin,necklac,next,ottoman,pack,petit,plan,poster,power,purpl,puzzl,racket,read,restor,right,road,sandwich,save,scooter,shame,shed,signatur,sister,slept,slow,sock,soft,storm,teacher,test,thousand,tini,today,trampolin,tree,uncl,updat,violin,vote,warm,watch,well,willa,wow,write,yesterday}', '{#SaveOurLibrary,#StormWilla,Apparently,barber,Barely,basket,blew,camera,candle,children,chose,close,closure,club,coast,coming,council,councillor,Crews,crooked,dawn,decision,desk,door,emigrated,fence,fixed,flatmate,garden,go,heard,heavy,held,hid,homework,husband,jumper,Lane,learned,library,lost,Mill,misplaced,napkin,necklace,next,ottoman,packed,petition,plans,poster,power,purple,puzzle,racket,read,restoring,Right,road,sandwich,Save,scooter,Shameful,shed,signatures,sister,slept,slow,sock,soft,storm,teacher,tested,thousands,tiny,today,trampoline,trees,uncle,Update,violin,vote,warm,watch,Well,Willa,Wow,Write,yesterday}', '{3,1,1,1,2,2,2,1,1,2,1,3,4,2,2,4,7,5,2,1,1,3,1,1,1,1,1,1,1,2,1,1,2,1,2,1,1,8,1,12,1,8,1,2,1,1,1,1,3,3,1,2,1,1,1,2,2,2,2,1,6,2,3,2,3,1,2,3,1,1,4,1,1,3,1,1,1,2,1,1,1,4,1,1,1,1,2,5,1}'),
	(1, '2025-03-15', 'abf1470f32b812dfa5edea79d72c39fa', 1, 22, '{#aurora,accid,appar,aurora,back,bacteria,barber,bill,blame,boil,borrow,broken,captain,compani,cup,dentist,dusti,fern,fill,filter,final,fit,fix,food,found,frozen,glove,green,hall,hill,hoover,inkpot,jumper,kayak,lantern,lunchbox,magnet,market,midnight,name,nerv,northern,northsid,odd,old,orchid,purpl,racket,reopen,reservoir,rover,scratch,skateboard,sky,slept,somehow,squad,stall,street,swap,take,tap,thirti,tini,today,toddler,toe,told,updat,wait,water,went,wobbl,wonki,worth,wow}', '{#Aurora,accident,apparently,aurora,back,bacteria,barber,bills,blames,boil,borrowed,broken,captain,company,cup,dentist,dusty,fern,filled,filter,final,fit,fixed,food,found,frozen,glove,green,Hall,hill,hoover,inkpot,jumper,kayak,lantern,lunchbox,magnet,Market,midnight,named,nerves,northern,Northside,odd,old,orchid,purple,racket,reopens,reservoir,Rovers,scratched,skateboard,sky,Slept,somehow,squad,stalls,street,swapped,take,tap,thirty,tiny,today,toddler,toes,told,Update,wait,water,went,wobbly,wonky,Worth,Wow}', '{1,1,1,3,2,1,1,1,2,1,1,2,1,2,2,1,1,1,1,2,2,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,2,1,1,2,1,1,1,2,1,1,1,3,2,1,1,3,1,1,1,1,1,1,1,1,1,1,1,1,1,1,2,1,3,1,1,1,2,1}');
INSERT INTO public.days VALUES
	(1, '2025-03-10', 38, 1, 0, 'peaks', false),
	(1, '2025-03-11', 37, 1, 0, 'peaks', false),
	(1, '2025-03-15', 22, 1, 0, 'peaks', false);
INSERT INTO public.digests VALUES
	(1, '2025-03-15', 'made-up', '2027-01-02 17:58:00.523308+00');
INSERT INTO public.forgotten_names VALUES
	(1, '0000000000000000000000000000000000000000000000000000000000000000');
INSERT INTO public.hottopic_version VALUES
	('0003');
INSERT INTO public.import_skips VALUES
	(1, 99, 'the time ''soon'' cannot be read as a date', 'madeup-bad,soon,A made-up post with no time,resident1,0,0,0');
INSERT INTO public.imports OVERRIDING SYSTEM VALUE VALUES
	(1, 1, '1d56435e535f0270a52f8794731d81e0a4223626b24be61e5149b59d2d0913b3', '{"day": null, "columns": {}, "encoding": null, "collected_at": null, "is_day_first": null, "source_timezone": null}', 'made-up.csv', '2027-01-02 17:57:56.782928+00', 97, 97, 1);
INSERT INTO public.pages VALUES
	(1, '2025-03-10', 1, false);
INSERT INTO public.post_densities VALUES
	(10, 1, 2.4054922215725916, 0.5261689827410485),
	(10, 2, 2.5483879810478154, 0.31190782461002575),
	(10, 3, 2.722596888420756, 0.18656116136787726),
	(10, 4, 2.76069440074156, 0.324982584879703),
	(10, 5, 1.5209121878130962, 0.39488458065933507),
	(10, 6, 2.205087477613727, 0.3041846614593898),
	(10, 7, 2.5591852414130383, 0.6889919031841589),
	(10, 8, 1.5796035678098646, 0.645370323651838),
	(10, 9, 1.1487845086952133, 0.42264973081037427),
	(10, 10, 0.6776786388831646, 1),
	(10, 11, 1.3041407485100267, 0.5652857586569464),
	(10, 12, 1.8841258355706387, 0.2657885134287614),
	(10, 13, 3.029114874506522, 1),
	(10, 14, 2.6870518633954283, 0.4013722769861868),
	(10, 15, 2.392637332432445, 0.42282045842832117),
	(10, 16, 2.947600672388278, 0.34835261108435567),
	(10, 17, 0.6776786388831646, 1),
	(10, 18, 2.5625368696511934, 0.5302633759671995),
	(10, 19, 0.6776786388831646, 1),
	(10, 20, 0.6776786388831646, 1),
	(10, 21, 0.6776786388831646, 1),
	(10, 22, 0.6776786388831646, 1),
	(10, 23, 0.7900936917643456, 0.7131998071770731),
	(10, 24, 0.6776786388831646, 1),
	(10, 25, 0.6776786388831646, 1),
	(10, 26, 0.7900936917643456, 0.7131998071770731),
	(10, 27, 0.6776786388831646, 1),
	(10, 28, 0.6776786388831646, 1),
	(10, 29, 1.3736146144575754, 1),
	(10, 30, 1.6593629999944304, 1),
	(10, 31, 0.6776786388831646, 1),
	(10, 32, 0.6776786388831646, 1),
	(10, 33, 0.6776786388831646, 1),
	(10, 34, 0.6776786388831646, 1),
	(10, 35, 1.6593629999944304, 0),
	(10, 36, 0.6776786388831646, 1),
	(10, 37, 0.6776786388831646, 1),
	(10, 38, 0.6776786388831646, 1),
	(13, 39, 3.124857787030132, 0.4553165844227516),
	(13, 40, 1.9732840954888267, 0.4790557964457248),
	(13, 41, 2.0947286998179413, 0.6486055472523997),
	(13, 42, 1.5844559797248001, 1),
	(13, 43, 1.5844559850960427, 1),
	(13, 44, 2.141979069598216, 1),
	(13, 45, 1.8681063807526046, 0.5324853247166766),
	(13, 46, 1.4631309101002195, 1),
	(13, 47, 1.4631309101002195, 1),
	(13, 48, 1.4631309101002195, 1),
	(13, 49, 1.4631309101002195, 1),
	(13, 50, 1.4631309101002195, 1),
	(13, 51, 1.4631309101002195, 1),
	(13, 52, 1.4631309101002195, 1),
	(13, 53, 1.4631309101002195, 1),
	(13, 54, 1.4631309101002195, 1),
	(13, 55, 1.4631309101002195, 1),
	(13, 56, 1.8989128446426635, 0.6273495749571818),
	(13, 57, 4.0446742957672095, 0.5716026685782547),
	(13, 58, 1.4631309101002195, 1),
	(13, 59, 3.5290297972309714, 0.15897814741338223),
	(13, 60, 3.8114987462813374, 0.486217016755507),
	(13, 61, 1.8378843577455195, 0.5237236170947042),
	(13, 62, 2.683163092160367, 0.33636735438785625),
	(13, 63, 2.0652111807902918, 1),
	(13, 64, 3.9926327119224423, 0.11951641498582743),
	(13, 65, 3.5290297849034014, 0.15897815418652506),
	(13, 66, 3.839621243806551, 0.8671849901872568),
	(13, 67, 4.0614370435211775, 1),
	(13, 68, 3.47128896657794, 0.32693709754798417),
	(13, 69, 1.5844559850960427, 0.7538832488861189),
	(13, 70, 3.578628803497148, 0.11752068623120715),
	(13, 71, 2.0652111807902918, 0.37149863653328796),
	(13, 72, 1.8989128446426635, 0.6273495749571818),
	(13, 73, 2.3235822794163394, 1),
	(13, 74, 1.5844559797248001, 0.7538832557530657),
	(13, 75, 3.394046333546104, 0.27222365333054643),
	(16, 76, 1.5659205018151292, 0.81132159652251),
	(16, 77, 1.3900379656129198, 1),
	(16, 78, 1.3900379656129198, 1),
	(16, 79, 1.3900379656129198, 1),
	(16, 80, 1.3900379656129198, 1),
	(16, 81, 2.2689054057343214, 0.21375148077460437),
	(16, 82, 1.5361913136249676, 0.8349828248663049),
	(16, 83, 2.291599579016918, 1),
	(16, 84, 1.3900379656129198, 1),
	(16, 85, 1.3900379656129198, 1),
	(16, 86, 1.4292276818930065, 0.9103466709649691),
	(16, 87, 1.3900379656129198, 1),
	(16, 88, 1.5248552406493772, 1),
	(16, 89, 1.3900379656129198, 1),
	(16, 90, 1.5248552406493772, 0.7686992983271584),
	(16, 91, 1.3900379656129198, 1),
	(16, 92, 1.6491934405702942, 0.6430765994693182),
	(16, 93, 1.696495970164988, 0.8952184758733822),
	(16, 94, 1.927652007441191, 0.5125961836209151),
	(16, 95, 1.3900379656129198, 1),
	(16, 96, 1.9623359286299886, 1),
	(16, 97, 1.3900379656129198, 1);
INSERT INTO public.post_vectors VALUES
	(1, 1, '{bean,candl,cold,flood,hear,promenad,storm,updat,wave,willa}', '{0.30578637,0.30578637,0.30578637,0.35693148,0.35693148,0.35693148,0.19579062,0.35693148,0.35693148,0.21011822}'),
	(1, 2, '{#stormwilla,appar,crew,power,restor,storm,updat,willa}', '{0.33803,0.33803,0.41961798,0.35949045,0.41961798,0.23017657,0.41961798,0.24702048}'),
	(1, 3, '{#stormwilla,appar,club,door,fenc,garden,gust,hm,next,roof,sail,storm,tore,willa}', '{0.2298055,0.2298055,0.2443951,0.31771794,0.31771794,0.31771794,0.2443951,0.37318453,0.31771794,0.2443951,0.2443951,0.15648268,0.2443951,0.1679338}'),
	(1, 4, '{club,door,fenc,garden,gust,hear,next,roof,sail,storm,tore,willa}', '{0.2672154,0.34738472,0.34738472,0.34738472,0.2672154,0.31190923,0.34738472,0.2672154,0.2672154,0.17109418,0.2672154,0.18361455}'),
	(1, 5, '{#stormwilla,bare,blew,coast,road,slept,storm,tree,willa}', '{0.26436397,0.42930454,0.3654968,0.3016891,0.3654968,0.42930454,0.18001476,0.3654968,0.19318792}'),
	(1, 6, '{appar,bean,candl,cold,flood,promenad,storm,today,wave,willa}', '{0.28115246,0.29900193,0.29900193,0.29900193,0.3490123,0.3490123,0.19144663,0.45656762,0.3490123,0.20545636}'),
	(1, 7, '{#stormwilla,appar,bean,candl,coast,cold,cut,heard,home,power,storm,willa}', '{0.25578865,0.25578865,0.27202788,0.27202788,0.29190305,0.27202788,0.353641,0.415379,0.353641,0.27202788,0.17417553,0.18692139}'),
	(1, 8, '{blew,coast,indoor,road,stay,storm,tree}', '{0.42500237,0.3508063,0.38160044,0.42500237,0.38160044,0.20932248,0.42500237}'),
	(1, 9, '{doorbel}', '{1}'),
	(1, 10, '{scooter}', '{1}'),
	(1, 11, '{appar,flood,promenad,repair,storm,team,thank,wave,willa}', '{0.26232415,0.32563955,0.32563955,0.42599207,0.17862579,0.42599207,0.42599207,0.32563955,0.1916973}'),
	(1, 12, '{appar,coast,cut,home,power,storm,willa}', '{0.348073,0.39721686,0.48122886,0.48122886,0.37017104,0.2370152,0.25435954}'),
	(1, 13, '{bean,candl,club,cold,gust,roof,sail,storm,tore,updat,willa}', '{0.31242952,0.31242952,0.31242952,0.31242952,0.31242952,0.31242952,0.31242952,0.20004414,0.31242952,0.36468577,0.21468301}'),
	(1, 14, '{#stormwilla,club,gust,indoor,roof,sail,stay,storm,tore,willa,wow}', '{0.27346733,0.2908289,0.2908289,0.33947226,0.2908289,0.2908289,0.33947226,0.18621357,0.2908289,0.19984034,0.44408762}'),
	(1, 15, '{bean,candl,cold,crew,power,restor,storm}', '{0.3743731,0.3743731,0.3743731,0.43698987,0.3743731,0.43698987,0.23970571}'),
	(1, 16, '{club,gust,hear,roof,sail,storm,tore,willa}', '{0.3715286,0.3715286,0.43366963,0.3715286,0.3715286,0.23788443,0.3715286,0.2552924}'),
	(1, 17, '{cheap,oven}', '{0.7071068,0.7071068}'),
	(1, 18, '{#stormwilla,crew,indoor,power,restor,stay,storm,willa}', '{0.328043,0.4072205,0.4072205,0.3488694,0.4072205,0.4072205,0.22337608,0.23972234}'),
	(1, 19, '{novel}', '{1}'),
	(1, 20, '{envelop}', '{1}'),
	(1, 21, '{orchid}', '{1}'),
	(1, 22, '{kite,neighbour,paint}', '{0.57735026,0.57735026,0.57735026}'),
	(1, 23, '{final,jacket,photograph}', '{0.6058014,0.6058014,0.51576084}'),
	(1, 24, '{accid,chose,fern}', '{0.57735026,0.57735026,0.57735026}'),
	(1, 25, '{towel}', '{1}'),
	(1, 26, '{hid,napkin,wife}', '{0.6058014,0.6058014,0.51576084}'),
	(1, 27, '{jigsaw,slow}', '{0.7071068,0.7071068}'),
	(1, 28, '{lunchbox,shini}', '{0.7071068,0.7071068}'),
	(1, 29, '{doorbel,photograph,wife}', '{0.57735026,0.57735026,0.57735026}'),
	(1, 30, '{yoghurt}', '{1}'),
	(1, 31, '{fanci,sock,teacher}', '{0.57735026,0.57735026,0.57735026}'),
	(1, 32, '{ancient,camera}', '{0.7071068,0.7071068}'),
	(1, 33, '{blanket,dinner,scratch}', '{0.57735026,0.57735026,0.57735026}'),
	(1, 34, '{printer}', '{1}'),
	(1, 35, '{yoghurt}', '{1}'),
	(1, 36, '{dusti,zip}', '{0.7071068,0.7071068}'),
	(1, 37, '{hammock}', '{1}'),
	(1, 38, '{desk}', '{1}'),
	(4, 39, '{#saveourlibrary,children,club,go,held,homework,lane,librari,mill,read,save}', '{0.3083824,0.34371418,0.34371418,0.34371418,0.34371418,0.34371418,0.22291398,0.18758218,0.22291398,0.34371418,0.24798228}'),
	(4, 40, '{crew,emigr,power,restor,storm,trampolin}', '{0.39392996,0.46315438,0.39392996,0.39392996,0.32470554,0.46315438}'),
	(4, 41, '{#stormwilla,bare,blew,coast,road,slept,storm,tree,willa}', '{0.38258377,0.32540166,0.32540166,0.32540166,0.32540166,0.32540166,0.2682196,0.32540166,0.38258377}'),
	(4, 42, '{basket,hid,sister}', '{0.5153906,0.605959,0.605959}'),
	(4, 43, '{flatmat,shed,test}', '{0.605959,0.5153906,0.605959}'),
	(4, 44, '{appar,bare,crew,power,restor,slept,storm}', '{0.4424358,0.37630805,0.37630805,0.37630805,0.37630805,0.37630805,0.3101803}'),
	(4, 45, '{blew,coast,door,fenc,garden,next,road,storm,tree}', '{0.3129777,0.3129777,0.36797655,0.36797655,0.36797655,0.36797655,0.3129777,0.25797883,0.3129777}'),
	(4, 46, '{camera}', '{1}'),
	(4, 47, '{desk,tini}', '{0.7071068,0.7071068}'),
	(4, 48, '{puzzl}', '{1}'),
	(4, 49, '{heavi,racket}', '{0.7071068,0.7071068}'),
	(4, 50, '{crook,sock}', '{0.7071068,0.7071068}'),
	(4, 51, '{barber,warm,watch}', '{0.57735026,0.57735026,0.57735026}'),
	(4, 52, '{husband,pack,sandwich}', '{0.57735026,0.57735026,0.57735026}'),
	(4, 53, '{poster}', '{1}'),
	(4, 54, '{candl,misplac,yesterday}', '{0.57735026,0.57735026,0.57735026}'),
	(4, 55, '{necklac}', '{1}'),
	(4, 56, '{slow,violin}', '{0.6066477,0.7949708}'),
	(4, 57, '{close,council,councillor,lane,librari,mill,plan,write}', '{0.42804652,0.32556403,0.36626107,0.3094131,0.26037124,0.3094131,0.42804652,0.36626107}'),
	(4, 58, '{fix,ottoman,uncl}', '{0.57735026,0.57735026,0.57735026}'),
	(4, 59, '{closur,come,council,decis,heard,librari,shame,vote}', '{0.34243533,0.34243533,0.28349498,0.3727348,0.4884438,0.22672634,0.3727348,0.34243533}'),
	(4, 60, '{#saveourlibrary,closur,come,council,councillor,librari,right,save,vote,write}', '{0.35728464,0.32824108,0.32824108,0.27174386,0.30571315,0.21732834,0.39821923,0.2873065,0.32824108,0.30571315}'),
	(4, 61, '{napkin,purpl}', '{0.6478859,0.7617374}'),
	(4, 62, '{#saveourlibrary,children,held,lane,learn,librari,mill,read,save,wow}', '{0.32028958,0.3569856,0.3569856,0.23152108,0.41971785,0.19482505,0.23152108,0.3569856,0.2575573,0.3569856}'),
	(4, 63, '{scooter,soft}', '{0.6478859,0.7617374}'),
	(4, 64, '{close,council,councillor,lane,librari,mill,plan,right,write}', '{0.38633156,0.2938364,0.33056736,0.27925947,0.23499693,0.27925947,0.38633156,0.4305941,0.33056736}'),
	(4, 65, '{closur,come,council,decis,librari,shame,updat,vote}', '{0.34243533,0.34243533,0.28349498,0.3727348,0.22672634,0.3727348,0.4884438,0.34243533}'),
	(4, 66, '{closur,come,council,decis,librari,shame,vote}', '{0.39243314,0.39243314,0.32488713,0.42715657,0.25982988,0.42715657,0.39243314}'),
	(4, 67, '{councillor,lane,librari,mill,petit,save,signatur,thousand,write}', '{0.3349481,0.28296027,0.23811115,0.28296027,0.39145127,0.31478122,0.39145127,0.39145127,0.3349481}'),
	(4, 68, '{club,go,homework,lane,librari,mill,petit,save,signatur,thousand,wow}', '{0.3519179,0.3519179,0.3519179,0.22823445,0.19205937,0.22823445,0.31574282,0.2539011,0.31574282,0.31574282,0.3519179}'),
	(4, 69, '{dawn,lost,shed}', '{0.605959,0.605959,0.5153906}'),
	(4, 70, '{lane,librari,mill,petit,save,signatur,thousand}', '{0.32129288,0.27036804,0.32129288,0.44448116,0.35742462,0.44448116,0.44448116}'),
	(4, 71, '{scooter}', '{1}'),
	(4, 72, '{jumper,slow}', '{0.7949708,0.6066477}'),
	(4, 73, '{napkin,slow}', '{0.74432737,0.66781485}'),
	(4, 74, '{basket,chose,teacher}', '{0.5153906,0.605959,0.605959}'),
	(4, 75, '{close,council,councillor,lane,librari,mill,plan,today,well,write}', '{0.33534637,0.25505805,0.28694153,0.24240488,0.20398378,0.24240488,0.33534637,0.43944877,0.43944877,0.28694153}'),
	(7, 76, '{aurora,fill,green,hill,sky,today,wow}', '{0.29785255,0.4056027,0.4056027,0.4056027,0.29785255,0.4056027,0.4056027}'),
	(7, 77, '{fern,wonki}', '{0.70710677,0.70710677}'),
	(7, 78, '{dusti,hoover}', '{0.70710677,0.70710677}'),
	(7, 79, '{dentist,purpl,racket}', '{0.57735026,0.57735026,0.57735026}'),
	(7, 80, '{magnet,odd}', '{0.70710677,0.70710677}'),
	(7, 81, '{bill,blame,broken,compani,filter,reservoir,water,went}', '{0.41344827,0.3441505,0.3441505,0.3441505,0.3441505,0.30361393,0.30361393,0.41344827}'),
	(7, 82, '{bacteria,boil,found,northsid,reservoir,street,tap,told,water}', '{0.35183084,0.35183084,0.35183084,0.35183084,0.25836542,0.35183084,0.35183084,0.35183084,0.25836542}'),
	(7, 83, '{blame,broken,compani,filter,reservoir,water}', '{0.42422426,0.42422426,0.42422426,0.42422426,0.37425599,0.37425599}'),
	(7, 84, '{inkpot}', '{1}'),
	(7, 85, '{jumper}', '{1}'),
	(7, 86, '{food,hall,market,old,reopen,stall,thirti,wait,worth}', '{0.3391707,0.3391707,0.3391707,0.3391707,0.3391707,0.3391707,0.3391707,0.3391707,0.28232253}'),
	(7, 87, '{accid,borrow,lantern}', '{0.57735026,0.57735026,0.57735026}'),
	(7, 88, '{orchid,scratch,toddler}', '{0.5072467,0.6093853,0.6093853}'),
	(7, 89, '{glove,somehow,swap}', '{0.57735026,0.57735026,0.57735026}'),
	(7, 90, '{barber,fix,orchid}', '{0.60938525,0.60938525,0.5072466}'),
	(7, 91, '{kayak}', '{1}'),
	(7, 92, '{cup,final,name,nerv,rover,squad,take}', '{0.33761728,0.33761728,0.4055995,0.4055995,0.33761728,0.4055995,0.4055995}'),
	(7, 93, '{captain,cup,final,fit,rover,updat}', '{0.45779672,0.38106573,0.38106573,0.45779672,0.38106573,0.38106573}'),
	(7, 94, '{aurora,back,frozen,midnight,northern,sky,toe,worth}', '{0.3036139,0.34415048,0.41344824,0.34415048,0.34415048,0.3036139,0.41344824,0.34415048}'),
	(7, 95, '{skateboard,wobbl}', '{0.70710677,0.70710677}'),
	(7, 96, '{#aurora,appar,aurora,back,midnight,northern,sky,slept,updat}', '{0.38207966,0.38207966,0.28057852,0.31803957,0.31803957,0.31803957,0.28057852,0.38207966,0.31803957}'),
	(7, 97, '{lunchbox,tini}', '{0.70710677,0.70710677}'),
	(10, 1, '{bean,candl,cold,flood,hear,promenad,storm,updat,wave,willa}', '{0.29714525,0.29714525,0.29714525,0.37198663,0.37198663,0.37198663,0.1361869,0.37198663,0.37198663,0.15715268}'),
	(10, 2, '{#stormwilla,appar,crew,power,restor,storm,updat,willa}', '{0.3125675,0.3125675,0.4299432,0.34344134,0.4299432,0.3148104,0.4299432,0.18163753}'),
	(10, 3, '{#stormwilla,appar,club,door,fenc,garden,gust,hm,next,roof,sail,storm,tore,willa}', '{0.20217957,0.20217957,0.22214983,0.32251424,0.32251424,0.32251424,0.22214983,0.39843693,0.32251424,0.22214983,0.22214983,0.20363036,0.22214983,0.23497899}'),
	(10, 4, '{club,door,fenc,garden,gust,hear,next,roof,sail,storm,tore,willa}', '{0.25410128,0.3689009,0.3689009,0.3689009,0.25410128,0.31810126,0.3689009,0.25410128,0.25410128,0.11645909,0.25410128,0.1343878}'),
	(10, 5, '{#stormwilla,bare,blew,coast,road,slept,storm,tree,willa}', '{0.22797485,0.44927195,0.36366254,0.27805313,0.36366254,0.44927195,0.22961074,0.36366254,0.13247952}'),
	(10, 6, '{appar,bean,candl,cold,flood,promenad,storm,today,wave,willa}', '{0.26017433,0.28587306,0.28587306,0.28587306,0.35787532,0.35787532,0.13102065,0.51272774,0.35787532,0.1511911}'),
	(10, 7, '{#stormwilla,appar,bean,candl,coast,cold,cut,heard,home,power,storm,willa}', '{0.22556117,0.22556117,0.24784096,0.24784096,0.27510923,0.24784096,0.35981226,0.44451526,0.35981226,0.24784096,0.22717974,0.26215377}'),
	(10, 8, '{blew,coast,indoor,road,stay,storm,tree}', '{0.43974143,0.33622238,0.3791867,0.43974143,0.3791867,0.13882288,0.43974143}'),
	(10, 9, '{doorbel}', '{1}'),
	(10, 10, '{scooter}', '{1}'),
	(10, 11, '{appar,flood,promenad,repair,storm,team,thank,wave,willa}', '{0.22990908,0.3162448,0.3162448,0.45308375,0.11577943,0.45308375,0.45308375,0.3162448,0.13360353}'),
	(10, 12, '{appar,coast,cut,home,power,storm,willa}', '{0.32659116,0.39833206,0.520974,0.520974,0.35885018,0.16446735,0.18978688}'),
	(10, 13, '{bean,candl,club,cold,gust,roof,sail,storm,tore,updat,willa}', '{0.31533134,0.31533134,0.31533134,0.31533134,0.31533134,0.31533134,0.31533134,0.14452189,0.31533134,0.39475322,0.16677086}'),
	(10, 14, '{#stormwilla,club,gust,indoor,roof,sail,stay,storm,tore,willa,wow}', '{0.24204123,0.26594883,0.26594883,0.33293286,0.26594883,0.26594883,0.33293286,0.24377806,0.26594883,0.28130737,0.47699267}'),
	(10, 15, '{bean,candl,cold,crew,power,restor,storm}', '{0.36899608,0.36899608,0.36899608,0.46193442,0.36899608,0.46193442,0.1691174}'),
	(10, 16, '{club,gust,hear,roof,sail,storm,tore,willa}', '{0.37643665,0.37643665,0.47124898,0.37643665,0.37643665,0.17252754,0.37643665,0.19908792}'),
	(10, 17, '{cheap,oven}', '{0.70710677,0.70710677}'),
	(10, 18, '{#stormwilla,crew,indoor,power,restor,stay,storm,willa}', '{0.29977712,0.4123498,0.4123498,0.3293876,0.4123498,0.4123498,0.30192825,0.17420487}'),
	(10, 19, '{novel}', '{1}'),
	(10, 20, '{envelop}', '{1}'),
	(10, 21, '{orchid}', '{1}'),
	(10, 22, '{kite,neighbour,paint}', '{0.57735026,0.57735026,0.57735026}'),
	(10, 23, '{final,jacket,photograph}', '{0.6136925,0.6136925,0.49675253}'),
	(10, 24, '{accid,chose,fern}', '{0.57735026,0.57735026,0.57735026}'),
	(10, 25, '{towel}', '{1}'),
	(10, 26, '{hid,napkin,wife}', '{0.6136925,0.6136925,0.49675253}'),
	(10, 27, '{jigsaw,slow}', '{0.70710677,0.70710677}'),
	(10, 28, '{lunchbox,shini}', '{0.70710677,0.70710677}'),
	(10, 29, '{doorbel,photograph,wife}', '{0.57735026,0.57735026,0.57735026}'),
	(10, 30, '{yoghurt}', '{1}'),
	(10, 31, '{fanci,sock,teacher}', '{0.57735026,0.57735026,0.57735026}'),
	(10, 32, '{ancient,camera}', '{0.70710677,0.70710677}'),
	(10, 33, '{blanket,dinner,scratch}', '{0.57735026,0.57735026,0.57735026}'),
	(10, 34, '{printer}', '{1}'),
	(10, 35, '{yoghurt}', '{1}'),
	(10, 36, '{dusti,zip}', '{0.70710677,0.70710677}'),
	(10, 37, '{hammock}', '{1}'),
	(10, 38, '{desk}', '{1}'),
	(13, 39, '{#saveourlibrary,children,club,go,held,homework,lane,librari,mill,read,save}', '{0.29928818,0.34759074,0.34759074,0.34759074,0.34759074,0.34759074,0.18244307,0.26828092,0.18244307,0.34759074,0.21671431}'),
	(13, 40, '{crew,emigr,power,restor,storm,trampolin}', '{0.38794598,0.48010665,0.38794598,0.38794598,0.29578534,0.48010665}'),
	(13, 41, '{#stormwilla,bare,blew,coast,road,slept,storm,tree,willa}', '{0.36672094,0.29632565,0.29632565,0.29632565,0.29632565,0.29632565,0.45186073,0.29632565,0.36672094}'),
	(13, 42, '{basket,hid,sister}', '{0.49610156,0.61395574,0.61395574}'),
	(13, 43, '{flatmat,shed,test}', '{0.61395574,0.49610156,0.61395574}'),
	(13, 44, '{appar,bare,crew,power,restor,slept,storm}', '{0.46402782,0.37495363,0.37495363,0.37495363,0.37495363,0.37495363,0.28587943}'),
	(13, 45, '{blew,coast,door,fenc,garden,next,road,storm,tree}', '{0.30560127,0.30560127,0.37820008,0.37820008,0.37820008,0.37820008,0.30560127,0.23300247,0.30560127}'),
	(13, 46, '{camera}', '{1}'),
	(13, 47, '{desk,tini}', '{0.70710677,0.70710677}'),
	(13, 48, '{puzzl}', '{1}'),
	(13, 49, '{heavi,racket}', '{0.70710677,0.70710677}'),
	(13, 50, '{crook,sock}', '{0.70710677,0.70710677}'),
	(13, 51, '{barber,warm,watch}', '{0.57735026,0.57735026,0.57735026}'),
	(13, 52, '{husband,pack,sandwich}', '{0.57735026,0.57735026,0.57735026}'),
	(13, 53, '{poster}', '{1}'),
	(13, 54, '{candl,misplac,yesterday}', '{0.57735026,0.57735026,0.57735026}'),
	(13, 55, '{necklac}', '{1}'),
	(13, 56, '{slow,violin}', '{0.57112,0.82086647}'),
	(13, 57, '{close,council,councillor,lane,librari,mill,plan,write}', '{0.46360555,0.30725035,0.3693409,0.28260928,0.20778723,0.28260928,0.46360555,0.3693409}'),
	(13, 58, '{fix,ottoman,uncl}', '{0.57735026,0.57735026,0.57735026}'),
	(13, 59, '{closur,come,council,decis,heard,librari,shame,vote}', '{0.33330137,0.33330137,0.24945766,0.376403,0.54100114,0.1687032,0.376403,0.33330137}'),
	(13, 60, '{#saveourlibrary,closur,come,council,councillor,librari,right,save,vote,write}', '{0.35949942,0.31833342,0.31833342,0.23825496,0.2864026,0.3222541,0.4175196,0.26031324,0.31833342,0.2864026}'),
	(13, 61, '{napkin,purpl}', '{0.6285014,0.77780855}'),
	(13, 62, '{#saveourlibrary,children,held,lane,learn,librari,mill,read,save,wow}', '{0.26190338,0.30417237,0.30417237,0.15965366,0.3764317,0.23476931,0.15965366,0.60834473,0.18964401,0.30417237}'),
	(13, 63, '{scooter,soft}', '{0.6285014,0.77780855}'),
	(13, 64, '{close,council,councillor,lane,librari,mill,plan,right,write}', '{0.40819708,0.27052888,0.32519862,0.24883284,0.18295325,0.24883284,0.40819708,0.47407663,0.32519862}'),
	(13, 65, '{closur,come,council,decis,librari,shame,updat,vote}', '{0.3333014,0.3333014,0.24945767,0.37640303,0.16870321,0.37640303,0.5410012,0.3333014}'),
	(13, 66, '{closur,come,council,decis,librari,shame,vote}', '{0.39630523,0.39630523,0.29661256,0.44755438,0.20059313,0.44755438,0.39630523}'),
	(13, 67, '{councillor,lane,librari,mill,petit,save,signatur,thousand,write}', '{0.33258852,0.2544874,0.18711074,0.2544874,0.41747305,0.30229187,0.41747305,0.41747305,0.33258852}'),
	(13, 68, '{club,go,homework,lane,librari,mill,petit,save,signatur,thousand,wow}', '{0.36979264,0.36979264,0.36979264,0.19409637,0.1427085,0.19409637,0.3184048,0.23055664,0.3184048,0.3184048,0.36979264}'),
	(13, 69, '{dawn,lost,shed}', '{0.6139557,0.6139557,0.49610153}'),
	(13, 70, '{lane,librari,mill,petit,save,signatur,thousand}', '{0.28837773,0.21202846,0.28837773,0.4730684,0.3425484,0.4730684,0.4730684}'),
	(13, 71, '{scooter}', '{1}'),
	(13, 72, '{jumper,slow}', '{0.82086647,0.57112}'),
	(13, 73, '{napkin,slow}', '{0.7577969,0.6524905}'),
	(13, 74, '{basket,chose,teacher}', '{0.49610156,0.61395574,0.61395574}'),
	(13, 75, '{close,council,councillor,lane,librari,mill,plan,today,well,write}', '{0.33740115,0.22360954,0.26879758,0.20567636,0.15122263,0.20567636,0.33740115,0.4849441,0.4849441,0.26879758}'),
	(16, 76, '{aurora,fill,green,hill,sky,today,wow}', '{0.26693633,0.41412318,0.41412318,0.41412318,0.26693633,0.41412318,0.41412318}'),
	(16, 77, '{fern,wonki}', '{0.70710677,0.70710677}'),
	(16, 78, '{dusti,hoover}', '{0.70710677,0.70710677}'),
	(16, 79, '{dentist,purpl,racket}', '{0.57735026,0.57735026,0.57735026}'),
	(16, 80, '{magnet,odd}', '{0.70710677,0.70710677}'),
	(16, 81, '{bill,blame,broken,compani,filter,reservoir,water,went}', '{0.43692863,0.3389501,0.3389501,0.3389501,0.3389501,0.28163633,0.28163633,0.43692863}'),
	(16, 82, '{bacteria,boil,found,northsid,reservoir,street,tap,told,water}', '{0.35734868,0.35734868,0.35734868,0.35734868,0.23034051,0.35734868,0.35734868,0.35734868,0.23034051}'),
	(16, 83, '{blame,broken,compani,filter,reservoir,water}', '{0.4310979,0.4310979,0.4310979,0.4310979,0.35820267,0.35820267}'),
	(16, 84, '{inkpot}', '{1}'),
	(16, 85, '{jumper}', '{1}'),
	(16, 86, '{food,hall,market,old,reopen,stall,thirti,wait,worth}', '{0.34096155,0.34096155,0.34096155,0.34096155,0.34096155,0.34096155,0.34096155,0.34096155,0.26450303}'),
	(16, 87, '{accid,borrow,lantern}', '{0.57735026,0.57735026,0.57735026}'),
	(16, 88, '{orchid,scratch,toddler}', '{0.48093733,0.6199594,0.6199594}'),
	(16, 89, '{glove,somehow,swap}', '{0.57735026,0.57735026,0.57735026}'),
	(16, 90, '{barber,fix,orchid}', '{0.6199594,0.6199594,0.48093733}'),
	(16, 91, '{kayak}', '{1}'),
	(16, 92, '{cup,final,name,nerv,rover,squad,take}', '{0.3219656,0.3219656,0.41503453,0.41503453,0.3219656,0.41503453,0.41503453}'),
	(16, 93, '{captain,cup,final,fit,rover,updat}', '{0.47634226,0.36952546,0.36952546,0.47634226,0.36952546,0.36952546}'),
	(16, 94, '{aurora,back,frozen,midnight,northern,sky,toe,worth}', '{0.28163633,0.33895013,0.43692866,0.33895013,0.33895013,0.28163633,0.43692866,0.33895013}'),
	(16, 95, '{skateboard,wobbl}', '{0.70710677,0.70710677}'),
	(16, 96, '{#aurora,appar,aurora,back,midnight,northern,sky,slept,updat}', '{0.36552337,0.36552337,0.47121954,0.28355703,0.28355703,0.28355703,0.23560977,0.36552337,0.28355703}'),
	(16, 97, '{lunchbox,tini}', '{0.70710677,0.70710677}');
INSERT INTO public.steps VALUES
	(1, '2025-03-10', '', 'preprocess', 'abf1470f32b812dfa5edea79d72c39fa', 0.046639513, '\xffffffff480100001000000000000a000c000600050008000a000000000104000c00000008000800000004000800000004000000030000009c0000003c0000000400000040ffffff00000102100000001c000000040000000000000008000000706f73745f6b65790000000034ffffff000000014000000074ffffff0000010c140000001c0000000400000001000000140000000600000076616c7565730000a4ffffffa0ffffff0000010210000000180000000400000000000000040000006974656d0000000090ffffff0000000120000000d0ffffff0000010c140000002000000004000000010000002800000007000000636f6c756d6e73000400040004000000100014000800060007000c0000001000100000000000010210000000200000000400000000000000040000006974656d0000000008000c000800070008000000000000012000000000000000ffffffff6001000014000000000000000c0018000600050008000c000c000000000304001c0000006002000000000000000000000c001e001000040008000c000c000000d00000002400000018000000260000000000000000000000000006000800070006000000000000010a0000000000000000000000000000000000000000000000000000005d000000000000006000000000000000000000000000000060000000000000000b010000000000007001000000000000000000000000000070010000000000005d00000000000000d0010000000000000000000000000000d0010000000000003f000000000000001002000000000000000000000000000010020000000000004a00000000000000000000000500000026000000000000000000000000000000b900000000000000000000000000000026000000000000000000000000000000b9000000000000000000000000000000260000000000000000000000000000009c0000000000000028b52ffd209c650200c209121aa0e7664c5eb17e9d7dd57a2529d94c0da2015272aec9ed39d3535f5cf1c4113fdcf0c2091f5cf0c001ffeebd3bf7eddab363bf6ebd3af5e9d2a3437feebc39f3e5ca93233f6e7c00000000e40200000000000028b52ffd60e401cd07000652221310a8e766e0dbc4924d35cdc030940f3ad22305190021001b000ccf8ef08203bcea78c64ba77e7fb9f7ee1bd78e9df4d03b01bdacba2895a77060210f38d9ba862bfcb2564eb990dce3d63fe7bcc602f28f533c4b7ce12d37f8e89a7377f8c1313e71885b7ce015ffb68b8bb4982c373de13317d0b8c84ff71cf4cd516e7282cb70238f78c91f0e332e20704231ca3c5d21ff2b5f7445be17b1c11b0fe85af941077968ee1811c72030b17e6722b181c0095c906f95d94499ec281d991f127692d842163b8d8e323b328b1f5919b697e586c0867cdfc8b740be57224a773d11b64124df57322ebc591ab99b5df7c7397032df837b0200000000009c0000000000000028b52ffd209c650200c209121aa0e7664c5eb17e9d7dd57a2529d94c0da2015272aec9ed39d3535f5cf1c4113fdcf0c2091f5cf0c001ffeebd3bf7eddab363bf6ebd3af5e9d2a3437feebc39f3e5ca93233f6e7c00000000e40200000000000028b52ffd60e4016d01004001000000020202020e000109c21952000800cc9b58441490420004c03d40229f80026000101db792583f5d1600300100000000000028b52ffd603000c5010022c50b0a1050be19c06b0ff45b29ff45c544c443c342c241c140c0afb7cbdd6ab3d8abb54a9d4aa3d0a7b3c95c2a93c8a311255402000301000000000000ffffffff00000000'),
	(1, '2025-03-10', 'peaks', 'vectorize', '09c32119d9b3d24946109141290ce190', 0.011270774, '\xffffffff480100001000000000000a000c000600050008000a000000000104000c00000008000800000004000800000004000000030000009c0000003c0000000400000040ffffff00000102100000001c000000040000000000000008000000706f73745f6b65790000000034ffffff000000014000000074ffffff0000010c140000001c0000000400000001000000140000000600000076616c7565730000a4ffffffa0ffffff00000103100000001c0000000400000000000000040000006974656d00000600080006000600000000000100d0ffffff0000010c140000002000000004000000010000002800000007000000636f6c756d6e73000400040004000000100014000800060007000c0000001000100000000000010210000000200000000400000000000000040000006974656d0000000008000c000800070008000000000000012000000000000000ffffffff6001000014000000000000000c0018000600050008000c000c000000000304001c0000000004000000000000000000000c001e001000040008000c000c000000d00000002400000018000000260000000000000000000000000006000800070006000000000000010a0000000000000000000000000000000000000000000000000000005d000000000000006000000000000000000000000000000060000000000000000b010000000000007001000000000000000000000000000070010000000000005d00000000000000d0010000000000000000000000000000d001000000000000dd01000000000000b0030000000000000000000000000000b0030000000000004a00000000000000000000000500000026000000000000000000000000000000b900000000000000000000000000000026000000000000000000000000000000b9000000000000000000000000000000260000000000000000000000000000009c0000000000000028b52ffd209c650200c209121aa0e7664c5eb17e9d7dd57a2529d94c0da2015272aec9ed39d3535f5cf1c4113fdcf0c2091f5cf0c001ffeebd3bf7eddab363bf6ebd3af5e9d2a3437feebc39f3e5ca93233f6e7c00000000e40200000000000028b52ffd60e401cd07000652221310a8e766e0dbc4924d35cdc030940f3ad22305190021001b000ccf8ef08203bcea78c64ba77e7fb9f7ee1bd78e9df4d03b01bdacba2895a77060210f38d9ba862bfcb2564eb990dce3d63fe7bcc602f28f533c4b7ce12d37f8e89a7377f8c1313e71885b7ce015ffb68b8bb4982c373de13317d0b8c84ff71cf4cd516e7282cb70238f78c91f0e332e20704231ca3c5d21ff2b5f7445be17b1c11b0fe85af941077968ee1811c72030b17e6722b181c0095c906f95d94499ec281d991f127692d842163b8d8e323b328b1f5919b697e586c0867cdfc8b740be57224a773d11b64124df57322ebc591ab99b5df7c7397032df837b0200000000009c0000000000000028b52ffd209c650200c209121aa0e7664c5eb17e9d7dd57a2529d94c0da2015272aec9ed39d3535f5cf1c4113fdcf0c2091f5cf0c001ffeebd3bf7eddab363bf6ebd3af5e9d2a3437feebc39f3e5ca93233f6e7c00000000e40200000000000028b52ffd60e4015d0e00741508909c3eb9bfb6567d483b29573e4512ad2bd8d63e220fb83e2bd8d63e68b36bf0f27c3e22526bb6427a3eedaba2b6427a3e0b12bfb6427aff3c20d7f62b3e75d0883e69dcb175d0883e91b29f75d08850332f74053c3eb75a873ececddb3e6622bb3efe769aca55380ed3453e37f38f3ec81699bdb1b2960a443e3bc3e92763523ebbf6823d478b5174956f10b53e8eacd43d478b3e125b323e52683f3ee999d93ee29cb33e2261c3a258560000803f0000803f5a4f863e3abaa6a21bda3eaee9363ea21bda3abaa63e4c4c443ea036b23e0260cb3ea163f60f87bd3e1db4723e6a3b823ec3f69f5fd84c18b8ba3eddd55b3ee9038c3e87e7944fcfad4fcfad3ec5ae3ef2a24c3e745fe33ed5adbf23bddf23bddf3e6a75753eff38bef209defa9773afb5823ef404353ff404353f41f5a73e357fd0039fb2b3bc643ec679753acd13cd151be70804000080e708040000803f0000803f3e20c082c34a078f080c24184002206010070f0293c1798f17583208e0aee10e6a540007cb1060df382d5c71c38e1bb7f92fc6283f9e6560b4e14afd2fd7d69cb5cd47ea9f6ff66b2d31e3066d8c987bc63646fdedb1404ad8736f6e12fb96df1b6f6312863273c6d4ea8bfdcaa88c094804000000300100000000000028b52ffd603000c5010022c50b0a1050be19c06b0ff45b29ff45c544c443c342c241c140c0afb7cbdd6ab3d8abb54a9d4aa3d0a7b3c95c2a93c8a311255402000301000000000000ffffffff00000000'),
	(1, '2025-03-10', 'peaks', 'cluster', 'dc57e47383f181ad923b193e8996e607', 0.5734773, '\xffffffffb80000001000000000000a000c000600050008000a000000000104000c00000008000800000004000800000004000000020000004c00000004000000ccffffff00000102100000001c000000040000000000000008000000706f73745f6b657900000000c0ffffff0000000140000000100014000800060007000c0000001000100000000000010210000000200000000400000000000000050000006c6162656c00000008000c000800070008000000000000012000000000000000ffffffffd000000014000000000000000c0018000600050008000c000c000000000304001c0000008800000000000000000000000c001e001000040008000c000c000000700000002400000018000000260000000000000000000000000006000800070006000000000000010400000000000000000000000000000000000000000000000000000031000000000000003800000000000000000000000000000038000000000000004a0000000000000000000000020000002600000000000000000000000000000026000000000000000000000000000000980000000000000028b52ffd209805010060000001000000ffffffff00ff080080811700b060ab1770fd7e1201d447045800000000000000300100000000000028b52ffd603000c5010022c50b0a1050be19c06b0ff45b29ff45c544c443c342c241c140c0afb7cbdd6ab3d8abb54a9d4aa3d0a7b3c95c2a93c8a311255402000301000000000000ffffffff00000000'),
	(1, '2025-03-10', 'peaks', 'rank', '1c5c6faa6d22af973ba7e75078c48a06', 0.031404026, NULL),
	(1, '2025-03-11', '', 'preprocess', 'abf1470f32b812dfa5edea79d72c39fa', 0.017574023, '\xffffffff480100001000000000000a000c000600050008000a000000000104000c00000008000800000004000800000004000000030000009c0000003c0000000400000040ffffff00000102100000001c000000040000000000000008000000706f73745f6b65790000000034ffffff000000014000000074ffffff0000010c140000001c0000000400000001000000140000000600000076616c7565730000a4ffffffa0ffffff0000010210000000180000000400000000000000040000006974656d0000000090ffffff0000000120000000d0ffffff0000010c140000002000000004000000010000002800000007000000636f6c756d6e73000400040004000000100014000800060007000c0000001000100000000000010210000000200000000400000000000000040000006974656d0000000008000c000800070008000000000000012000000000000000ffffffff6001000014000000000000000c0018000600050008000c000c000000000304001c0000006002000000000000000000000c001e001000040008000c000c000000d00000002400000018000000250000000000000000000000000006000800070006000000000000010a0000000000000000000000000000000000000000000000000000005c0000000000000060000000000000000000000000000000600000000000000009010000000000007001000000000000000000000000000070010000000000005c00000000000000d0010000000000000000000000000000d00100000000000033000000000000000802000000000000000000000000000008020000000000005200000000000000000000000500000025000000000000000000000000000000b800000000000000000000000000000025000000000000000000000000000000b800000000000000000000000000000025000000000000000000000000000000980000000000000028b52ffd20985d020082c9111a90e7665788e87b6f5a2caac6314d365a210999299090bd16d3a54f1cf1c30d2f9cf0c1050f1cf0efdebb73dfae3d3bf6ebd6ab539f2e3d3af4e7ce9b335fae3c39f2e3c68b0f0000000000e00200000000000028b52ffd60e001bd0700f614250e10d07233c23bf12e200c1b377e0a1c0020001e005ff8c0055e3ad075fe72954bbcbacc5d2e72907b7ce3d72fae70830fc7b9c35b9e7196fb1ce20425b7f8c4232a80f37ce615afb9c6a7233dc8e63001275ce826a7f87714ea0d4738d16f4ef2a48fbce0298ff9c9396ef4a20704ff7ef49f9d1f7cc23abe85fce15ed6739aac1b3a676939dfee7d5c2bc73a8dda9dc3b8c53026206002910021d901fbd16ecaf7924c998501e57b2780ec76088a1f113042d6dd193b30915100ec142e0fe2f665c65e37b2285fb3597ef34d3a21f6ea6566576619cdee041ed82865dd5c36ba057a7c90602cff641212d83237bff9b391053300000000000000980000000000000028b52ffd20985d020082c9111a90e7665788e87b6f5a2caac6314d365a210999299090bd16d3a54f1cf1c30d2f9cf0c1050f1cf0efdebb73dfae3d3bf6ebd6ab539f2e3d3af4e7ce9b335fae3c39f2e3c68b0f0000000000e00200000000000028b52ffd60e0010d0100380100000002020209000126e0027a90711b2bb22a50d121481094b0b3be838e080000000000280100000000000028b52ffd60280005020002c50d1310cb9b01ffff7f8515e56145baabaaaaea8214ff44c443c342c241c140c0afb7cbdd6ab3d8abb54a9d4aa3d0a7b3c95c2a93c8a3b108245402000301000000000000ffffffff00000000'),
	(1, '2025-03-11', 'peaks', 'vectorize', '9c4d7daaff4b8d0b707fcce1de235d63', 0.004191239, '\xffffffff480100001000000000000a000c000600050008000a000000000104000c00000008000800000004000800000004000000030000009c0000003c0000000400000040ffffff00000102100000001c000000040000000000000008000000706f73745f6b65790000000034ffffff000000014000000074ffffff0000010c140000001c0000000400000001000000140000000600000076616c7565730000a4ffffffa0ffffff00000103100000001c0000000400000000000000040000006974656d00000600080006000600000000000100d0ffffff0000010c140000002000000004000000010000002800000007000000636f6c756d6e73000400040004000000100014000800060007000c0000001000100000000000010210000000200000000400000000000000040000006974656d0000000008000c000800070008000000000000012000000000000000ffffffff6001000014000000000000000c0018000600050008000c000c000000000304001c0000002804000000000000000000000c001e001000040008000c000c000000d00000002400000018000000250000000000000000000000000006000800070006000000000000010a0000000000000000000000000000000000000000000000000000005c0000000000000060000000000000000000000000000000600000000000000009010000000000007001000000000000000000000000000070010000000000005c00000000000000d0010000000000000000000000000000d001000000000000fe01000000000000d0030000000000000000000000000000d0030000000000005200000000000000000000000500000025000000000000000000000000000000b800000000000000000000000000000025000000000000000000000000000000b800000000000000000000000000000025000000000000000000000000000000980000000000000028b52ffd20985d020082c9111a90e7665788e87b6f5a2caac6314d365a210999299090bd16d3a54f1cf1c30d2f9cf0c1050f1cf0efdebb73dfae3d3bf6ebd6ab539f2e3d3af4e7ce9b335fae3c39f2e3c68b0f0000000000e00200000000000028b52ffd60e001bd0700f614250e10d07233c23bf12e200c1b377e0a1c0020001e005ff8c0055e3ad075fe72954bbcbacc5d2e72907b7ce3d72fae70830fc7b9c35b9e7196fb1ce20425b7f8c4232a80f37ce615afb9c6a7233dc8e63001275ce826a7f87714ea0d4738d16f4ef2a48fbce0298ff9c9396ef4a20704ff7ef49f9d1f7cc23abe85fce15ed6739aac1b3a676939dfee7d5c2bc73a8dda9dc3b8c53026206002910021d901fbd16ecaf7924c998501e57b2780ec76088a1f113042d6dd193b30915100ec142e0fe2f665c65e37b2285fb3597ef34d3a21f6ea6566576619cdee041ed82865dd5c36ba057a7c90602cff641212d83237bff9b391053300000000000000980000000000000028b52ffd20985d020082c9111a90e7665788e87b6f5a2caac6314d365a210999299090bd16d3a54f1cf1c30d2f9cf0c1050f1cf0efdebb73dfae3d3bf6ebd6ab539f2e3d3af4e7ce9b335fae3c39f2e3c68b0f0000000000e00200000000000028b52ffd60e001650f0094184ce49d3e4efbaf9043643e8b15403e90436411ef7d3e30b1c93e9222ed30b1c93ece3fa605e2c33e0c9ba614548905e2c33ea3f0033f21201bf286e23e73abc0f4cf9e3e9d3ea06c67bc9d3ea03ecd15840000803ff404353acd130000800000803f434d1b3f35834b3fea28db3e54b0a63e9286bb3e656b9e3e614f859286bb3eaf53af3eaf53af3e4126913e19d7be3e4e15fa3ef32a68af53af3e03eeb63e370fa803228b3e6f869c3e528b5e3e64e3cb3ed619936f869c3edadb253f3901433ffffca33ed1c6b6dd136d3e42e5d63e3880473edd136d8dde8340cdc53eba71963e2040a93e19fb8e3e09a37040cdc53ed476dc4e15faffecc83effecc83e9b57a63e44b4da3e6c0885ffecc83e517eab3e2be0903e69d3734d6cc83e012ba14d6c952eb44bb6693e36ab443e4bb6693e0ba9a13e53ff81952eb43e8080a43eae6d8a3e8080a43e0993e33e5c00b70993e33e000080434d1b3f3d8c3e3feaf52a21201b3f85b2ab3ef896823e00ea923efc38783e20e15085b2ab3e6effe03e6effe03e00ea923e2c20808273b7300727a2dd48e51f77e6ae0d03e2d4c2b9854dbbe134de46abb7627f747d44849dc0b03973d262fad929c371f56df62276dcfc6bc5969316deaddb8ef11f12f019cc667ec174c3cb8c69c30343fdd18e31cd206639ffb4fe191b010000280100000000000028b52ffd60280005020002c50d1310cb9b01ffff7f8515e56145baabaaaaea8214ff44c443c342c241c140c0afb7cbdd6ab3d8abb54a9d4aa3d0a7b3c95c2a93c8a3b108245402000301000000000000ffffffff00000000'),
	(1, '2025-03-11', 'peaks', 'cluster', '47598e0a3377f8464512a28c70504c62', 0.019591717, '\xffffffffb80000001000000000000a000c000600050008000a000000000104000c00000008000800000004000800000004000000020000004c00000004000000ccffffff00000102100000001c000000040000000000000008000000706f73745f6b657900000000c0ffffff0000000140000000100014000800060007000c0000001000100000000000010210000000200000000400000000000000050000006c6162656c00000008000c000800070008000000000000012000000000000000ffffffffd000000014000000000000000c0018000600050008000c000c000000000304001c000000a800000000000000000000000c001e001000040008000c000c00000070000000240000001800000025000000000000000000000000000600080007000600000000000001040000000000000000000000000000000000000000000000000000004900000000000000500000000000000000000000000000005000000000000000520000000000000000000000020000002500000000000000000000000000000025000000000000000000000000000000940000000000000028b52ffd2094c50100d00000000001ff02000000020000ffffffff02ffffffff000000000d005365dd49010280ec6ef20006b50c8000c080008f990870f99e392d00000000000000280100000000000028b52ffd60280005020002c50d1310cb9b01ffff7f8515e56145baabaaaaea8214ff44c443c342c241c140c0afb7cbdd6ab3d8abb54a9d4aa3d0a7b3c95c2a93c8a3b108245402000301000000000000ffffffff00000000'),
	(1, '2025-03-11', 'peaks', 'rank', '92c7e3cb164cbdb5114c85717933115d', 0.022057371, NULL),
	(1, '2025-03-15', '', 'preprocess', 'abf1470f32b812dfa5edea79d72c39fa', 0.018699083, '\xffffffff480100001000000000000a000c000600050008000a000000000104000c00000008000800000004000800000004000000030000009c0000003c0000000400000040ffffff00000102100000001c000000040000000000000008000000706f73745f6b65790000000034ffffff000000014000000074ffffff0000010c140000001c0000000400000001000000140000000600000076616c7565730000a4ffffffa0ffffff0000010210000000180000000400000000000000040000006974656d0000000090ffffff0000000120000000d0ffffff0000010c140000002000000004000000010000002800000007000000636f6c756d6e73000400040004000000100014000800060007000c0000001000100000000000010210000000200000000400000000000000040000006974656d0000000008000c000800070008000000000000012000000000000000ffffffff6001000014000000000000000c0018000600050008000c000c000000000304001c000000a801000000000000000000000c001e001000040008000c000c000000d00000002400000018000000160000000000000000000000000006000800070006000000000000010a0000000000000000000000000000000000000000000000000000004000000000000000400000000000000000000000000000004000000000000000ad00000000000000f0000000000000000000000000000000f000000000000000400000000000000030010000000000000000000000000000300100000000000021000000000000005801000000000000000000000000000058010000000000004b00000000000000000000000500000016000000000000000000000000000000610000000000000000000000000000001600000000000000000000000000000061000000000000000000000000000000160000000000000000000000000000005c0000000000000028b52ffd205c7d0100c2c50a1190eb1ca7f1b0b7e925f702838a86c2b0525fae3c39f2e3c68b131f2e3c38f077f776f675f574f473f30100840100000000000028b52ffd608400dd040036d11d101050dd66c0ebf03adca52d6dfbd0490117001700180092475ebbebb9e39e39ea9a577cf38b333ce0a797cef9177fddf4d0554f3d3ce106b48b3ef9e31397f8ee9d5f5e795f810ef9c1074e7ac37bbf9d75ca19b778c4155e70dd6d015f784ba091e2000eb3c33ebae3df213e96239ce0bccb1ebbe7980c004fc8e4290e53998b8f5a58be6f56e69ff90698af86663604609772d7be3bcd0000005c0000000000000028b52ffd205c7d0100c2c50a1190eb1ca7f1b0b7e925f702838a86c2b0525fae3c39f2e3c68b131f2e3c38f077f776f675f574f473f30100840100000000000028b52ffd6084007d00002801000000020200be1629b2561d1100000000000000b00000000000000028b52ffd20b0d5010024034c004d004e004f0050005100520053005400550056005700580059005a005b005c005d005e005f00600061000000000000001554020003010000000000ffffffff00000000'),
	(1, '2025-03-15', 'peaks', 'vectorize', 'ef889832a48dd457263418a431fd622b', 0.004086352, '\xffffffff480100001000000000000a000c000600050008000a000000000104000c00000008000800000004000800000004000000030000009c0000003c0000000400000040ffffff00000102100000001c000000040000000000000008000000706f73745f6b65790000000034ffffff000000014000000074ffffff0000010c140000001c0000000400000001000000140000000600000076616c7565730000a4ffffffa0ffffff00000103100000001c0000000400000000000000040000006974656d00000600080006000600000000000100d0ffffff0000010c140000002000000004000000010000002800000007000000636f6c756d6e73000400040004000000100014000800060007000c0000001000100000000000010210000000200000000400000000000000040000006974656d0000000008000c000800070008000000000000012000000000000000ffffffff6001000014000000000000000c0018000600050008000c000c000000000304001c0000005802000000000000000000000c001e001000040008000c000c000000d00000002400000018000000160000000000000000000000000006000800070006000000000000010a0000000000000000000000000000000000000000000000000000004000000000000000400000000000000000000000000000004000000000000000ad00000000000000f0000000000000000000000000000000f0000000000000004000000000000000300100000000000000000000000000003001000000000000d7000000000000000802000000000000000000000000000008020000000000004b00000000000000000000000500000016000000000000000000000000000000610000000000000000000000000000001600000000000000000000000000000061000000000000000000000000000000160000000000000000000000000000005c0000000000000028b52ffd205c7d0100c2c50a1190eb1ca7f1b0b7e925f702838a86c2b0525fae3c39f2e3c68b131f2e3c38f077f776f675f574f473f30100840100000000000028b52ffd608400dd040036d11d101050dd66c0ebf03adca52d6dfbd0490117001700180092475ebbebb9e39e39ea9a577cf38b333ce0a797cef9177fddf4d0554f3d3ce106b48b3ef9e31397f8ee9d5f5e795f810ef9c1074e7ac37bbf9d75ca19b778c4155e70dd6d015f784ba091e2000eb3c33ebae3df213e96239ce0bccb1ebbe7980c004fc8e4290e53998b8f5a58be6f56e69ff90698af86663604609772d7be3bcd0000005c0000000000000028b52ffd205c7d0100c2c50a1190eb1ca7f1b0b7e925f702838a86c2b0525fae3c39f2e3c68b131f2e3c38f077f776f675f574f473f30100840100000000000028b52ffd6084002d060044082180983e28abcff304353f3acd137eafd33e7f34b049739b7eafd33e2c23b4794884ec33d97b9ebf0000803fc8a7ad3e948c903eebda013fad001cac001c3fac001c3feada012cdcac3e2cdcac3ebdaacf5564ea3e0c1bc348739b3e7e34b03e7dafd348739bf29fc33ef29fc33efda78f3e15d6a2fda78f15d6a23ef304353ff304353f1d003bc5b097da5864cd2c0761572e071c76adbd30d89bdf82e03b3980365860635e02988020e01abb63cc9c073803ae01ce400008001463c7d14c0e2e9c1100b00000000000000028b52ffd20b0d5010024034c004d004e004f0050005100520053005400550056005700580059005a005b005c005d005e005f00600061000000000000001554020003010000000000ffffffff00000000'),
	(1, '2025-03-15', 'peaks', 'cluster', '3ec03e35dc016520a22388d2507aa3ae', 0.024338247, '\xffffffffb80000001000000000000a000c000600050008000a000000000104000c00000008000800000004000800000004000000020000004c00000004000000ccffffff00000102100000001c000000040000000000000008000000706f73745f6b657900000000c0ffffff0000000140000000100014000800060007000c0000001000100000000000010210000000200000000400000000000000050000006c6162656c00000008000c000800070008000000000000012000000000000000ffffffffd000000014000000000000000c0018000600050008000c000c000000000304001c0000008000000000000000000000000c001e001000040008000c000c00000070000000240000001800000016000000000000000000000000000600080007000600000000000001040000000000000000000000000000000000000000000000000000002c000000000000003000000000000000000000000000000030000000000000004b0000000000000000000000020000001600000000000000000000000000000016000000000000000000000000000000580000000000000028b52ffd2058dd00007801000000ff00ff01000000ffffffff04004b2000280762d6813700000000b00000000000000028b52ffd20b0d5010024034c004d004e004f0050005100520053005400550056005700580059005a005b005c005d005e005f00600061000000000000001554020003010000000000ffffffff00000000'),
	(1, '2025-03-15', 'peaks', 'rank', '7a8ed5dbbe9187f87ec088b91c3ae349', 0.04091611, NULL),
	(1, '2025-03-10', 'mdpc', 'vectorize', 'eae9f5a79c35f6e90191c55c18acff44', 0.012557898, '\xffffffff480100001000000000000a000c000600050008000a000000000104000c00000008000800000004000800000004000000030000009c0000003c0000000400000040ffffff00000102100000001c000000040000000000000008000000706f73745f6b65790000000034ffffff000000014000000074ffffff0000010c140000001c0000000400000001000000140000000600000076616c7565730000a4ffffffa0ffffff00000103100000001c0000000400000000000000040000006974656d00000600080006000600000000000100d0ffffff0000010c140000002000000004000000010000002800000007000000636f6c756d6e73000400040004000000100014000800060007000c0000001000100000000000010210000000200000000400000000000000040000006974656d0000000008000c000800070008000000000000012000000000000000ffffffff6001000014000000000000000c0018000600050008000c000c000000000304001c0000000804000000000000000000000c001e001000040008000c000c000000d00000002400000018000000260000000000000000000000000006000800070006000000000000010a0000000000000000000000000000000000000000000000000000005d000000000000006000000000000000000000000000000060000000000000000b010000000000007001000000000000000000000000000070010000000000005d00000000000000d0010000000000000000000000000000d001000000000000e301000000000000b8030000000000000000000000000000b8030000000000004a00000000000000000000000500000026000000000000000000000000000000b900000000000000000000000000000026000000000000000000000000000000b9000000000000000000000000000000260000000000000000000000000000009c0000000000000028b52ffd209c650200c209121aa0e7664c5eb17e9d7dd57a2529d94c0da2015272aec9ed39d3535f5cf1c4113fdcf0c2091f5cf0c001ffeebd3bf7eddab363bf6ebd3af5e9d2a3437feebc39f3e5ca93233f6e7c00000000e40200000000000028b52ffd60e401cd07000652221310a8e766e0dbc4924d35cdc030940f3ad22305190021001b000ccf8ef08203bcea78c64ba77e7fb9f7ee1bd78e9df4d03b01bdacba2895a77060210f38d9ba862bfcb2564eb990dce3d63fe7bcc602f28f533c4b7ce12d37f8e89a7377f8c1313e71885b7ce015ffb68b8bb4982c373de13317d0b8c84ff71cf4cd516e7282cb70238f78c91f0e332e20704231ca3c5d21ff2b5f7445be17b1c11b0fe85af941077968ee1811c72030b17e6722b181c0095c906f95d94499ec281d991f127692d842163b8d8e323b328b1f5919b697e586c0867cdfc8b740be57224a773d11b64124df57322ebc591ab99b5df7c7397032df837b0200000000009c0000000000000028b52ffd209c650200c209121aa0e7664c5eb17e9d7dd57a2529d94c0da2015272aec9ed39d3535f5cf1c4113fdcf0c2091f5cf0c001ffeebd3bf7eddab363bf6ebd3af5e9d2a3437feebc39f3e5ca93233f6e7c00000000e40200000000000028b52ffd60e4018d0e0014166c23983e0875be94740ba2ec203ed908a08421dc3e8bd7af3e8421dc3ed42ea130ff393e29084f3f7b633e9620a53f7b633eedffcb7a8450559e703e9019823e94e0bc9019823e2bdea29019821a82ee3d9019823ef59c093e3d72693ef906e63efa31ba3efb5c8e141f6bb6a8073e9235853ef45d926f3bb7472a063e2042033f6f3bb73ed7d11a3e82f96605ca7d1edb8c5039b83e8197e305ca7d3ecea1683e0539863eca25e13e5725ac3ec224c296270e0000803f0000803f496d6b3ed7eaa198fae73ec41ded3d98fae73ed7eaa13e5dcf083ef536a73e2ef2cb3e8d5e053f36bbb73e216a283e7e57423e1c73a18cfd13181dca3efbc52a3ea8d9773e722a882d76aa2d76aa3ef5a0798507903e6238f43e0eedbcab82ecab82ec3e1d2d2d3e4ebcc08c47f10fab30b4dd4b3ef304353ff304353f637c993e831fd37ea5a857969a3ec362323acd13f41a1d5956fe3e0000805956fe0000803f0000803f3c20e002434a07df080c1014200113309f8307812360bd2601d61b58701271879a17c0c1b2034c377e0b2fceb0fbc6347f89f1cacf671918dbb0a4be976b2b711ff45ebdf6977da57566da2863176aeee8fc76977d65f0b969dbabfe7a5ee06a539939636af5c5fe3258c6c422020000000000300100000000000028b52ffd603000c5010022c50b0a1050be19c06b0ff45b29ff45c544c443c342c241c140c0afb7cbdd6ab3d8abb54a9d4aa3d0a7b3c95c2a93c8a311255402000301000000000000ffffffff00000000'),
	(1, '2025-03-10', 'mdpc', 'cluster', '73423b2803c6ba8d6ad134eb6e02ead0', 0.029410588, '\xffffffff180100001000000000000a000c000600050008000a000000000104000c0000000800080000000400080000000400000004000000b00000006c0000003c0000000400000070ffffff00000102100000001c000000040000000000000008000000706f73745f6b65790000000064ffffff0000000140000000a4ffffff00000103100000001800000004000000000000000500000064656c7461000000d6ffffff00000200d0ffffff00000103100000001c00000004000000000000000300000072686f0000000600080006000600000000000200100014000800060007000c0000001000100000000000010210000000200000000400000000000000050000006c6162656c00000008000c0008000700080000000000000120000000ffffffff3001000014000000000000000c0018000600050008000c000c000000000304001c0000001002000000000000000000000c001e001000040008000c000c000000b0000000240000001800000026000000000000000000000000000600080007000600000000000001080000000000000000000000000000000000000000000000000000003400000000000000380000000000000000000000000000003800000000000000c900000000000000080100000000000000000000000000000801000000000000b100000000000000c0010000000000000000000000000000c0010000000000004a00000000000000000000000400000026000000000000000000000000000000260000000000000000000000000000002600000000000000000000000000000026000000000000000000000000000000980000000000000028b52ffd20981d01004000000000010001ff0b0098438094809f0420000400046612c0e55b213133df0d140100000000300100000000000028b52ffd603000bd0500d4094b7eb3b4723e03406cf5e03c1963044006ab9fe0e0c70540887b2bf2e6150640c2ebab04a855f83f585c49e704a40140ec32a21c367904406c3606640e46f93f39f56fdd6b61f23f7a6ee61c8bafe53f54b483b0c2ddf43f6d31d5216125fe3f48a94e94a03b084088831f0c157f054064e3af0a1f240340249a4ca9af94074098918f54138004adebdc907248e96c72665153faf53f49b29237c08cfa09004be1000000b4da09169e9d83662b00ccd406b009250500000000000000300100000000000028b52ffd603000fd04003408465ba15560d6e03f9842843c4cf6d33f18b063733ce1c73fccfb74c183ccd43fe018e8f9c945d93f226d3af1c277d33ff64f6cbf380ce63f34983caadfa6e43fc899df74b10cdb3f00f03fb06fca28d216e23f200e35d3ad02d17a4fcb5815b0d93f26e1418a7d0fdb3f4e5805c0684bd62a7641e6eaf7e060d9ea6688d2e60000f03f0a00000130e0c019ec846c2541e58299c51caab43b6b930b980100000000000000300100000000000028b52ffd603000c5010022c50b0a1050be19c06b0ff45b29ff45c544c443c342c241c140c0afb7cbdd6ab3d8abb54a9d4aa3d0a7b3c95c2a93c8a311255402000301000000000000ffffffff00000000'),
	(1, '2025-03-10', 'mdpc', 'rank', 'fd6f479070ad4c7c5e1881eecf3167c6', 0.044591174, NULL),
	(1, '2025-03-11', 'mdpc', 'vectorize', 'eae9f5a79c35f6e90191c55c18acff44', 0.006698029, '\xffffffff480100001000000000000a000c000600050008000a000000000104000c00000008000800000004000800000004000000030000009c0000003c0000000400000040ffffff00000102100000001c000000040000000000000008000000706f73745f6b65790000000034ffffff000000014000000074ffffff0000010c140000001c0000000400000001000000140000000600000076616c7565730000a4ffffffa0ffffff00000103100000001c0000000400000000000000040000006974656d00000600080006000600000000000100d0ffffff0000010c140000002000000004000000010000002800000007000000636f6c756d6e73000400040004000000100014000800060007000c0000001000100000000000010210000000200000000400000000000000040000006974656d0000000008000c000800070008000000000000012000000000000000ffffffff6001000014000000000000000c0018000600050008000c000c000000000304001c0000003804000000000000000000000c001e001000040008000c000c000000d00000002400000018000000250000000000000000000000000006000800070006000000000000010a0000000000000000000000000000000000000000000000000000005c0000000000000060000000000000000000000000000000600000000000000009010000000000007001000000000000000000000000000070010000000000005c00000000000000d0010000000000000000000000000000d0010000000000001002000000000000e0030000000000000000000000000000e0030000000000005200000000000000000000000500000025000000000000000000000000000000b800000000000000000000000000000025000000000000000000000000000000b800000000000000000000000000000025000000000000000000000000000000980000000000000028b52ffd20985d020082c9111a90e7665788e87b6f5a2caac6314d365a210999299090bd16d3a54f1cf1c30d2f9cf0c1050f1cf0efdebb73dfae3d3bf6ebd6ab539f2e3d3af4e7ce9b335fae3c39f2e3c68b0f0000000000e00200000000000028b52ffd60e001bd0700f614250e10d07233c23bf12e200c1b377e0a1c0020001e005ff8c0055e3ad075fe72954bbcbacc5d2e72907b7ce3d72fae70830fc7b9c35b9e7196fb1ce20425b7f8c4232a80f37ce615afb9c6a7233dc8e63001275ce826a7f87714ea0d4738d16f4ef2a48fbce0298ff9c9396ef4a20704ff7ef49f9d1f7cc23abe85fce15ed6739aac1b3a676939dfee7d5c2bc73a8dda9dc3b8c53026206002910021d901fbd16ecaf7924c998501e57b2780ec76088a1f113042d6dd193b30915100ec142e0fe2f665c65e37b2285fb3597ef34d3a21f6ea6566576619cdee041ed82865dd5c36ba057a7c90602cff641212d83237bff9b391053300000000000000980000000000000028b52ffd20985d020082c9111a90e7665788e87b6f5a2caac6314d365a210999299090bd16d3a54f1cf1c30d2f9cf0c1050f1cf0efdebb73dfae3d3bf6ebd6ab539f2e3d3af4e7ce9b335fae3c39f2e3c68b0f0000000000e00200000000000028b52ffd60e001f50f00341a4d3c993e6af7b15bd23a3e1e5c893e5bd23a5bea5d3edba0c63e8ad0f5dba0c63e2d7197d9c2bb3effb7974a5ae7d9c2bb3e0601fe3e342c1d3f0e95ed3eecf9bfca5e923ec5779c71a3c1c5779c3e33986e0000803ff304353acd130000800000803fec34123f4e24523fb55ded3eeb4f9d3e401abd3e2ab2903e2dc654401abd3e7aa6aa3e7aa6aa3ed4717f3ee5b7c03e0d7f0a3f88c02c7aa6aa3e4f10b83e99fca21cf9733e5da3923e7dfea43e21c5d53ec747855da3923e78e5203f761e473f3318863e7bbc9b407c233ea8bbc03e5e67703e407c233e7bbc1b3f0a324235ffd03ec3828a3e6f80a63e09ce7e3e19583b35ffd03e2cbaf27ba6aa3e7ba6aa3ed5717f3ee6b7c03e89c02c0e7f0a3f7ba6aa3e85e8ca9add973ed925e53e49684d85e8ca3e0b49aa3e2c4c823ef5993f07bfd53e00c69a0b49aa3e7655bd33c1463e2d22123e33c1463ef405a33e0a176c7655bd3e332c1d3f0501fe3e3fa6933efd1d590536f23e8162af000080ec34123ffafe413f9e0927342c1d3fd8bfac3ee6f9643ed69f893ed39c523e1bda1ad8bfac3e984af83e984af83ed69f893e2c20b082bb5b393744bb91ca3f7ad3009a59f1041fe1bce1da113ea35607997bf368762ffbeec684ecf7b5dbc28dd8bdf9dc8a8d1316dead5b8fe11f08380c6e339f60ded86576dae4817de9228c9d6622669fffb4fe591801280100000000000028b52ffd60280005020002c50d1310cb9b01ffff7f8515e56145baabaaaaea8214ff44c443c342c241c140c0afb7cbdd6ab3d8abb54a9d4aa3d0a7b3c95c2a93c8a3b108245402000301000000000000ffffffff00000000'),
	(1, '2025-03-11', 'mdpc', 'cluster', '73423b2803c6ba8d6ad134eb6e02ead0', 0.018751021, '\xffffffff180100001000000000000a000c000600050008000a000000000104000c0000000800080000000400080000000400000004000000b00000006c0000003c0000000400000070ffffff00000102100000001c000000040000000000000008000000706f73745f6b65790000000064ffffff0000000140000000a4ffffff00000103100000001800000004000000000000000500000064656c7461000000d6ffffff00000200d0ffffff00000103100000001c00000004000000000000000300000072686f0000000600080006000600000000000200100014000800060007000c0000001000100000000000010210000000200000000400000000000000050000006c6162656c00000008000c0008000700080000000000000120000000ffffffff3001000014000000000000000c0018000600050008000c000c000000000304001c0000004002000000000000000000000c001e001000040008000c000c000000b0000000240000001800000025000000000000000000000000000600080007000600000000000001080000000000000000000000000000000000000000000000000000003a00000000000000400000000000000000000000000000004000000000000000dd00000000000000200100000000000000000000000000002001000000000000c100000000000000e8010000000000000000000000000000e8010000000000005200000000000000000000000400000025000000000000000000000000000000250000000000000000000000000000002500000000000000000000000000000025000000000000000000000000000000940000000000000028b52ffd20944d01009800000000ff010000000100010000000000000008007e406027036009e4bb49c22beb12880028d002000000000000280100000000000028b52ffd6028005d0600540b14907f70b5ff08409676fd579292ff3f6eafdd1e01c200401cea6d83ee59f93f0206df84ee59f93f742025ecc522014074802c84c3e3fd3fc35a0af5fb68f7f41c5b6ff261fe3f012b3d19bf2d104076bb6df9733b0c40d02f000ef37d0e40318da56df967fd3fd84d15361e7705406e9f86708d850040662c556be9f00f400229c6f7733b0c406868b9578bb70e40dcbe325ae93e1040d657532633c50b40d4595c2308a10c39445d4eb2960288839dc301270b400600035b6c60040c510c9a1a31b64080b7a1650f000000280100000000000028b52ffd6028007d050054095c04db2be823dd3f4a64aca4d9a8de3ff080ae6b60c1e43f00f01542e8a91e0ae11638736a3f13e43fa232fbad914ae280a6f55b6559c43f3e4f6efa2d1edf3f0c11f20758c2e03fb46ca2f00a87d5e004b3b5a098be3f9c39816a6559c43f92f68dbcfabfeb1456749389ecd43fc0fa5ec3cf1fe83f586df7efd515be3fecd19a37a2c6d7f6c30ec7cf1fe83f502610c21c6cd13f0900530978608a0b4a1b8a3386a20aa4b573de95c912001e00000000000000280100000000000028b52ffd60280005020002c50d1310cb9b01ffff7f8515e56145baabaaaaea8214ff44c443c342c241c140c0afb7cbdd6ab3d8abb54a9d4aa3d0a7b3c95c2a93c8a3b108245402000301000000000000ffffffff00000000'),
	(1, '2025-03-11', 'mdpc', 'rank', 'a80911958ef303dd046c9dbaf065849d', 0.044617385, NULL),
	(1, '2025-03-15', 'mdpc', 'vectorize', 'eae9f5a79c35f6e90191c55c18acff44', 0.014380305, '\xffffffff480100001000000000000a000c000600050008000a000000000104000c00000008000800000004000800000004000000030000009c0000003c0000000400000040ffffff00000102100000001c000000040000000000000008000000706f73745f6b65790000000034ffffff000000014000000074ffffff0000010c140000001c0000000400000001000000140000000600000076616c7565730000a4ffffffa0ffffff00000103100000001c0000000400000000000000040000006974656d00000600080006000600000000000100d0ffffff0000010c140000002000000004000000010000002800000007000000636f6c756d6e73000400040004000000100014000800060007000c0000001000100000000000010210000000200000000400000000000000040000006974656d0000000008000c000800070008000000000000012000000000000000ffffffff6001000014000000000000000c0018000600050008000c000c000000000304001c0000005802000000000000000000000c001e001000040008000c000c000000d00000002400000018000000160000000000000000000000000006000800070006000000000000010a0000000000000000000000000000000000000000000000000000004000000000000000400000000000000000000000000000004000000000000000ad00000000000000f0000000000000000000000000000000f0000000000000004000000000000000300100000000000000000000000000003001000000000000d5000000000000000802000000000000000000000000000008020000000000004b00000000000000000000000500000016000000000000000000000000000000610000000000000000000000000000001600000000000000000000000000000061000000000000000000000000000000160000000000000000000000000000005c0000000000000028b52ffd205c7d0100c2c50a1190eb1ca7f1b0b7e925f702838a86c2b0525fae3c39f2e3c68b131f2e3c38f077f776f675f574f473f30100840100000000000028b52ffd608400dd040036d11d101050dd66c0ebf03adca52d6dfbd0490117001700180092475ebbebb9e39e39ea9a577cf38b333ce0a797cef9177fddf4d0554f3d3ce106b48b3ef9e31397f8ee9d5f5e795f810ef9c1074e7ac37bbf9d75ca19b778c4155e70dd6d015f784ba091e2000eb3c33ebae3df213e96239ce0bccb1ebbe7980c004fc8e4290e53998b8f5a58be6f56e69ff90698af86663604609772d7be3bcd0000005c0000000000000028b52ffd205c7d0100c2c50a1190eb1ca7f1b0b7e925f702838a86c2b0525fae3c39f2e3c68b131f2e3c38f077f776f675f574f473f30100840100000000000028b52ffd6084001d06002408e1ab883ef407d4f304353f3acd131cb5df3ede8aada332901cb5df3e68f6b662de6bddb8dc5766b70000803f8392ae3ef16c873e6b3df63ea9b51e3f6b3df63e0000803fadd8a43eadd8a43e687fd422e3f33e7132bda332903edf8aad3e1db5dfa33290e125bb3ee125bb3eb043f13e632e91b04371632e913ef304353ff304353f1d003bc5b097da5864cd2c0761572e071c76adbd30b86b71f3b59d1c8031d8b03104014c4010708ddd3166ce039c01d70067200004008ab1e368260717ce08000000b00000000000000028b52ffd20b0d5010024034c004d004e004f0050005100520053005400550056005700580059005a005b005c005d005e005f00600061000000000000001554020003010000000000ffffffff00000000'),
	(1, '2025-03-15', 'mdpc', 'cluster', '73423b2803c6ba8d6ad134eb6e02ead0', 0.015756506, '\xffffffff180100001000000000000a000c000600050008000a000000000104000c0000000800080000000400080000000400000004000000b00000006c0000003c0000000400000070ffffff00000102100000001c000000040000000000000008000000706f73745f6b65790000000064ffffff0000000140000000a4ffffff00000103100000001800000004000000000000000500000064656c7461000000d6ffffff00000200d0ffffff00000103100000001c00000004000000000000000300000072686f0000000600080006000600000000000200100014000800060007000c0000001000100000000000010210000000200000000400000000000000050000006c6162656c00000008000c0008000700080000000000000120000000ffffffff3001000014000000000000000c0018000600050008000c000c000000000304001c0000007001000000000000000000000c001e001000040008000c000c000000b00000002400000018000000160000000000000000000000000006000800070006000000000000010800000000000000000000000000000000000000000000000000000030000000000000003000000000000000000000000000000030000000000000008000000000000000b0000000000000000000000000000000b0000000000000006a000000000000002001000000000000000000000000000020010000000000004b00000000000000000000000400000016000000000000000000000000000000160000000000000000000000000000001600000000000000000000000000000016000000000000000000000000000000580000000000000028b52ffd2058fd00009801000000ff00ff0100000001000000ffffffff04004b2008200762d68137b00000000000000028b52ffd20b07d0300b40504e9f6a7020ef93f04182873983df6adc59ae0b72602403db2c6573d94f83f813dfb28325502402e4b84d81dde9392db9bce65f8236f40a91863fa3f7c785af5d824fb3f6875a0a1a9d7fe99b4d35bba65ff3f04182873983df63f0600a72a7a260250cc12b6c254c8b8a5d401b00000000000000028b52ffd20b0cd02005404384973b558f6e93f00f002b361355ccb3f1eb8b0e62db8eafd247a578f21edd1be58452f99e8466571601594e43f27d69437a1a5ec3f8799961c3067e0000000000000f03f07008080a0345098a11663a94557ec15c011000000000000b00000000000000028b52ffd20b0d5010024034c004d004e004f0050005100520053005400550056005700580059005a005b005c005d005e005f00600061000000000000001554020003010000000000ffffffff00000000'),
	(1, '2025-03-15', 'mdpc', 'rank', 'f6d782efb6b57017c80e8216ae0a44bd', 0.04259294, NULL);
INSERT INTO public.stored_posts OVERRIDING SYSTEM VALUE VALUES
	(1, '2025-03-10 05:01:53+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-10', false, '1741582913', 'madeup-00001', NULL, 'resident1121', NULL, NULL, NULL, 'Update: waves from Storm Willa flooded the promenade, I hear. Candles and cold beans here'),
	(2, '2025-03-10 05:21:10+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-10', false, '1741584070', 'madeup-00008', NULL, 'resident1365', NULL, NULL, NULL, 'Update: crews are restoring power after the storm apparently #StormWilla'),
	(3, '2025-03-10 05:45:30+00', '2025-03-17 08:26:40+00', 0, 0, 1, 1, '2025-03-10', false, '1741585530', 'madeup-00015', NULL, 'resident845', NULL, NULL, NULL, 'Hm. gusts from Storm Willa tore the roof off the sailing club apparently. Our fence is in next door''s garden #StormWilla'),
	(4, '2025-03-10 05:59:32+00', '2025-03-17 08:26:40+00', 0, 0, 3, 1, '2025-03-10', false, '1741586372', 'madeup-00022', NULL, 'resident731', NULL, NULL, NULL, 'Gusts from Storm Willa tore the roof off the sailing club, I hear. Our fence is in next door''s garden'),
	(5, '2025-03-10 06:23:51+00', '2025-03-17 08:26:40+00', 0, 0, 2, 1, '2025-03-10', false, '1741587831', 'madeup-00029', NULL, 'resident142', NULL, NULL, NULL, 'Oh, the storm blew down trees on the coast road. Barely slept #StormWilla'),
	(6, '2025-03-10 06:37:50+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-10', false, '1741588670', 'madeup-00036', NULL, 'resident339', NULL, NULL, NULL, 'Apparently waves from Storm Willa flooded the promenade today. Candles and cold beans here'),
	(7, '2025-03-10 06:46:19+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-10', false, '1741589179', 'madeup-00043', NULL, 'resident897', NULL, NULL, NULL, 'Just heard: Storm Willa has cut power to homes along the coast apparently. Candles and cold beans here #StormWilla'),
	(8, '2025-03-10 07:06:35+00', '2025-03-17 08:26:40+00', 0, 0, 2, 1, '2025-03-10', false, '1741590395', 'madeup-00050', NULL, 'resident830', NULL, NULL, NULL, 'The storm blew down trees on the coast road. Stay indoors'),
	(9, '2025-03-10 07:23:23+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-10', false, '1741591403', 'madeup-00057', NULL, 'resident1224', NULL, NULL, NULL, 'not the doorbell'),
	(10, '2025-03-10 08:09:39+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-10', false, '1741594179', 'madeup-00064', NULL, 'resident1316', NULL, NULL, NULL, 'who has my scooter?'),
	(11, '2025-03-10 08:13:51+00', '2025-03-17 08:26:40+00', 0, 0, 3, 1, '2025-03-10', false, '1741594431', 'madeup-00071', NULL, 'resident410', NULL, NULL, NULL, 'Oh, waves from Storm Willa flooded the promenade apparently. Thank you to the repair teams'),
	(12, '2025-03-10 08:27:53+00', '2025-03-17 08:26:40+00', 1, 1, 6, 1, '2025-03-10', false, '1741595273', 'madeup-00078', NULL, 'resident969', NULL, NULL, NULL, 'Apparently Storm Willa has cut power to homes along the coast'),
	(13, '2025-03-10 08:46:06+00', '2025-03-17 08:26:40+00', 0, 0, 3, 1, '2025-03-10', false, '1741596366', 'madeup-00085', NULL, 'resident1498', NULL, NULL, NULL, 'Update: gusts from Storm Willa tore the roof off the sailing club now. Candles and cold beans here'),
	(14, '2025-03-10 09:27:03+00', '2025-03-17 08:26:40+00', 0, 0, 2, 1, '2025-03-10', false, '1741598823', 'madeup-00092', NULL, 'resident1059', NULL, NULL, NULL, 'Wow. gusts from Storm Willa tore the roof off the sailing club. Stay indoors #StormWilla'),
	(15, '2025-03-10 10:01:42+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-10', false, '1741600902', 'madeup-00099', NULL, 'resident1191', NULL, NULL, NULL, 'Crews are restoring power after the storm. Candles and cold beans here'),
	(16, '2025-03-10 10:44:43+00', '2025-03-17 08:26:40+00', 11, 7, 45, 1, '2025-03-10', false, '1741603483', 'madeup-00106', NULL, 'resident493', NULL, NULL, NULL, 'Gusts from Storm Willa tore the roof off the sailing club, I hear'),
	(17, '2025-03-10 11:07:37+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-10', false, '1741604857', 'madeup-00113', NULL, 'resident363', NULL, NULL, NULL, 'that oven was cheap'),
	(18, '2025-03-10 11:32:30+00', '2025-03-17 08:26:40+00', 1, 0, 4, 1, '2025-03-10', false, '1741606350', 'madeup-00120', NULL, 'resident829', NULL, NULL, NULL, 'Crews are restoring power after the storm. Stay indoors #StormWilla'),
	(19, '2025-03-10 12:04:14+00', '2025-03-17 08:26:40+00', 11, 7, 46, 1, '2025-03-10', false, '1741608254', 'madeup-00127', NULL, 'resident779', NULL, NULL, NULL, 'who has my novel?'),
	(20, '2025-03-10 12:34:45+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-10', false, '1741610085', 'madeup-00134', NULL, 'resident1435', NULL, NULL, NULL, 'who has my envelope?'),
	(21, '2025-03-10 12:54:31+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-10', false, '1741611271', 'madeup-00141', NULL, 'resident748', NULL, NULL, NULL, 'who has my orchid?'),
	(22, '2025-03-10 13:22:23+00', '2025-03-17 08:26:40+00', 0, 0, 2, 1, '2025-03-10', false, '1741612943', 'madeup-00148', NULL, 'resident1000', NULL, NULL, NULL, 'my neighbour painted my kite'),
	(23, '2025-03-10 13:51:10+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-10', false, '1741614670', 'madeup-00155', NULL, 'resident481', NULL, NULL, NULL, 'finally I photographed the jacket'),
	(24, '2025-03-10 14:28:14+00', '2025-03-17 08:26:40+00', 4, 2, 16, 1, '2025-03-10', false, '1741616894', 'madeup-00162', NULL, 'resident249', NULL, NULL, NULL, 'by accident I chose the fern'),
	(25, '2025-03-10 14:41:50+00', '2025-03-17 08:26:40+00', 1, 1, 7, 1, '2025-03-10', false, '1741617710', 'madeup-00169', NULL, 'resident1267', NULL, NULL, NULL, 'not the towel'),
	(26, '2025-03-10 15:06:35+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-10', false, '1741619195', 'madeup-00176', NULL, 'resident1090', NULL, NULL, NULL, 'my wife hid my napkin'),
	(27, '2025-03-10 15:47:16+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-10', false, '1741621636', 'madeup-00183', NULL, 'resident409', NULL, NULL, NULL, 'that jigsaw was slow'),
	(28, '2025-03-10 16:12:05+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-10', false, '1741623125', 'madeup-00190', NULL, 'resident974', NULL, NULL, NULL, 'why is the lunchbox so shiny'),
	(29, '2025-03-10 16:47:49+00', '2025-03-17 08:26:40+00', 1, 1, 7, 1, '2025-03-10', false, '1741625269', 'madeup-00197', NULL, 'resident1288', NULL, NULL, NULL, 'my wife photographed my doorbell'),
	(30, '2025-03-10 17:07:21+00', '2025-03-17 08:26:40+00', 0, 0, 1, 1, '2025-03-10', false, '1741626441', 'madeup-00204', NULL, 'resident1143', NULL, NULL, NULL, 'who has my yoghurt?'),
	(31, '2025-03-10 17:21:01+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-10', false, '1741627261', 'madeup-00211', NULL, 'resident605', NULL, NULL, NULL, 'a fancy sock from my teacher'),
	(32, '2025-03-10 17:47:28+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-10', false, '1741628848', 'madeup-00218', NULL, 'resident1338', NULL, NULL, NULL, 'why is the camera so ancient'),
	(33, '2025-03-10 18:45:27+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-10', false, '1741632327', 'madeup-00225', NULL, 'resident1416', NULL, NULL, NULL, 'after dinner I scratched the blanket'),
	(34, '2025-03-10 19:05:31+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-10', false, '1741633531', 'madeup-00232', NULL, 'resident1301', NULL, NULL, NULL, 'not the printer'),
	(35, '2025-03-10 19:44:23+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-10', false, '1741635863', 'madeup-00239', NULL, 'resident135', NULL, NULL, NULL, 'not the yoghurt'),
	(36, '2025-03-10 20:25:33+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-10', false, '1741638333', 'madeup-00246', NULL, 'resident130', NULL, NULL, NULL, 'why is the zip so dusty'),
	(37, '2025-03-10 21:04:44+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-10', false, '1741640684', 'madeup-00253', NULL, 'resident100', NULL, NULL, NULL, 'not the hammock'),
	(38, '2025-03-10 22:12:59+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-10', false, '1741644779', 'madeup-00260', NULL, 'resident448', NULL, NULL, NULL, 'not the desk'),
	(39, '2025-03-11 03:02:52+00', '2025-03-17 08:26:40+00', 0, 0, 2, 1, '2025-03-11', false, '1741662172', 'madeup-00265', NULL, 'resident899', NULL, NULL, NULL, 'OK so children held a read-in at Mill Lane library. Where will the homework club go #SaveOurLibrary'),
	(40, '2025-03-11 05:18:56+00', '2025-03-17 08:26:40+00', 0, 0, 1, 1, '2025-03-11', false, '1741670336', 'madeup-00273', NULL, 'resident1000', NULL, NULL, NULL, 'Crews are restoring power after the storm. The trampoline has emigrated'),
	(41, '2025-03-11 05:52:16+00', '2025-03-17 08:26:40+00', 0, 0, 2, 1, '2025-03-11', false, '1741672336', 'madeup-00281', NULL, 'resident54', NULL, NULL, NULL, 'So the storm blew down trees on the coast road. Barely slept #StormWilla'),
	(42, '2025-03-11 06:33:59+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-11', false, '1741674839', 'madeup-00289', NULL, 'resident355', NULL, NULL, NULL, 'my sister hid my basket'),
	(43, '2025-03-11 06:59:04+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-11', false, '1741676344', 'madeup-00297', NULL, 'resident223', NULL, NULL, NULL, 'my flatmate tested my shed'),
	(44, '2025-03-11 07:16:44+00', '2025-03-17 08:26:40+00', 1, 1, 7, 1, '2025-03-11', false, '1741677404', 'madeup-00305', NULL, 'resident698', NULL, NULL, NULL, 'Apparently crews are restoring power after the storm. Barely slept'),
	(90, '2025-03-15 17:49:39+00', '2025-03-17 08:26:40+00', 1, 0, 4, 1, '2025-03-15', false, '1742060979', 'madeup-01767', NULL, 'resident1191', NULL, NULL, NULL, 'my barber fixed my orchid'),
	(45, '2025-03-11 08:06:24+00', '2025-03-17 08:26:40+00', 6, 4, 26, 1, '2025-03-11', false, '1741680384', 'madeup-00313', NULL, 'resident714', NULL, NULL, NULL, 'The storm blew down trees on the coast road. Our fence is in next door''s garden'),
	(46, '2025-03-11 08:35:42+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-11', false, '1741682142', 'madeup-00321', NULL, 'resident1218', NULL, NULL, NULL, 'who has my camera?'),
	(47, '2025-03-11 09:18:35+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-11', false, '1741684715', 'madeup-00329', NULL, 'resident907', NULL, NULL, NULL, 'that desk was tiny'),
	(48, '2025-03-11 09:53:23+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-11', false, '1741686803', 'madeup-00337', NULL, 'resident751', NULL, NULL, NULL, 'not the puzzle'),
	(49, '2025-03-11 10:54:42+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-11', false, '1741690482', 'madeup-00345', NULL, 'resident768', NULL, NULL, NULL, 'why is the racket so heavy'),
	(50, '2025-03-11 12:05:54+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-11', false, '1741694754', 'madeup-00353', NULL, 'resident558', NULL, NULL, NULL, 'that sock was crooked'),
	(51, '2025-03-11 12:43:20+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-11', false, '1741697000', 'madeup-00361', NULL, 'resident429', NULL, NULL, NULL, 'a warm watch from my barber'),
	(52, '2025-03-11 13:41:45+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-11', false, '1741700505', 'madeup-00369', NULL, 'resident872', NULL, NULL, NULL, 'my husband packed my sandwich'),
	(53, '2025-03-11 14:40:11+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-11', false, '1741704011', 'madeup-00377', NULL, 'resident604', NULL, NULL, NULL, 'not the poster'),
	(54, '2025-03-11 15:06:13+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-11', false, '1741705573', 'madeup-00385', NULL, 'resident124', NULL, NULL, NULL, 'yesterday I misplaced the candle'),
	(55, '2025-03-11 15:22:37+00', '2025-03-17 08:26:40+00', 0, 0, 1, 1, '2025-03-11', false, '1741706557', 'madeup-00393', NULL, 'resident1008', NULL, NULL, NULL, 'who has my necklace?'),
	(56, '2025-03-11 15:55:59+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-11', false, '1741708559', 'madeup-00401', NULL, 'resident1048', NULL, NULL, NULL, 'that violin was slow'),
	(57, '2025-03-11 16:23:46+00', '2025-03-17 08:26:40+00', 1, 1, 6, 1, '2025-03-11', false, '1741710226', 'madeup-00409', NULL, 'resident869', NULL, NULL, NULL, 'So the council plans to close Mill Lane library. Write to your councillor'),
	(58, '2025-03-11 16:44:31+00', '2025-03-17 08:26:40+00', 0, 0, 2, 1, '2025-03-11', false, '1741711471', 'madeup-00417', NULL, 'resident753', NULL, NULL, NULL, 'my uncle fixed my ottoman'),
	(59, '2025-03-11 17:01:44+00', '2025-03-17 08:26:40+00', 0, 0, 1, 1, '2025-03-11', false, '1741712504', 'madeup-00425', NULL, 'resident40', NULL, NULL, NULL, 'Just heard: the council vote on the library closure is coming. Shameful decision'),
	(60, '2025-03-11 17:19:59+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-11', false, '1741713599', 'madeup-00433', NULL, 'resident402', NULL, NULL, NULL, 'Right, the council vote on the library closure is coming. Write to your councillor #SaveOurLibrary'),
	(61, '2025-03-11 17:29:55+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-11', false, '1741714195', 'madeup-00441', NULL, 'resident219', NULL, NULL, NULL, 'why is the napkin so purple'),
	(62, '2025-03-11 17:54:09+00', '2025-03-17 08:26:40+00', 1, 0, 5, 1, '2025-03-11', false, '1741715649', 'madeup-00449', NULL, 'resident1165', NULL, NULL, NULL, 'Wow. children held a read-in at Mill Lane library. I learned to read there #SaveOurLibrary'),
	(63, '2025-03-11 18:06:48+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-11', false, '1741716408', 'madeup-00457', NULL, 'resident182', NULL, NULL, NULL, 'why is the scooter so soft'),
	(64, '2025-03-11 18:21:05+00', '2025-03-17 08:26:40+00', 1, 0, 5, 1, '2025-03-11', false, '1741717265', 'madeup-00465', NULL, 'resident190', NULL, NULL, NULL, 'Right, the council plans to close Mill Lane library. Write to your councillor'),
	(65, '2025-03-11 18:37:48+00', '2025-03-17 08:26:40+00', 0, 0, 1, 1, '2025-03-11', false, '1741718268', 'madeup-00473', NULL, 'resident404', NULL, NULL, NULL, 'Update: the council vote on the library closure is coming. Shameful decision'),
	(66, '2025-03-11 18:52:09+00', '2025-03-17 08:26:40+00', 5, 3, 23, 1, '2025-03-11', false, '1741719129', 'madeup-00481', NULL, 'resident1374', NULL, NULL, NULL, 'The council vote on the library closure is coming now. Shameful decision'),
	(67, '2025-03-11 19:03:09+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-11', false, '1741719789', 'madeup-00489', NULL, 'resident1133', NULL, NULL, NULL, 'So a petition to save Mill Lane library has thousands of signatures. Write to your councillor'),
	(68, '2025-03-11 19:19:28+00', '2025-03-17 08:26:40+00', 0, 0, 2, 1, '2025-03-11', false, '1741720768', 'madeup-00497', NULL, 'resident873', NULL, NULL, NULL, 'Wow. a petition to save Mill Lane library has thousands of signatures. Where will the homework club go'),
	(69, '2025-03-11 19:43:31+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-11', false, '1741722211', 'madeup-00505', NULL, 'resident195', NULL, NULL, NULL, 'at dawn I lost the shed'),
	(70, '2025-03-11 19:57:36+00', '2025-03-17 08:26:40+00', 3, 2, 15, 1, '2025-03-11', false, '1741723056', 'madeup-00513', NULL, 'resident1131', NULL, NULL, NULL, 'A petition to save Mill Lane library has thousands of signatures...'),
	(71, '2025-03-11 20:34:44+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-11', false, '1741725284', 'madeup-00521', NULL, 'resident1214', NULL, NULL, NULL, 'who has my scooter?'),
	(72, '2025-03-11 20:45:03+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-11', false, '1741725903', 'madeup-00529', NULL, 'resident1486', NULL, NULL, NULL, 'why is the jumper so slow'),
	(73, '2025-03-11 21:08:35+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-11', false, '1741727315', 'madeup-00537', NULL, 'resident1078', NULL, NULL, NULL, 'why is the napkin so slow'),
	(74, '2025-03-11 21:48:37+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-11', false, '1741729717', 'madeup-00545', NULL, 'resident1237', NULL, NULL, NULL, 'my teacher chose my basket'),
	(75, '2025-03-11 22:46:14+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-11', false, '1741733174', 'madeup-00553', NULL, 'resident1121', NULL, NULL, NULL, 'Well, the council plans to close Mill Lane library today. Write to your councillor'),
	(76, '2025-03-15 00:03:27+00', '2025-03-17 08:26:40+00', 1, 1, 7, 1, '2025-03-15', false, '1741997007', 'madeup-01543', NULL, 'resident106', NULL, NULL, NULL, 'Wow. a green aurora filled the sky above the hill today'),
	(77, '2025-03-15 07:02:29+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-15', false, '1742022149', 'madeup-01559', NULL, 'resident1422', NULL, NULL, NULL, 'why is the fern so wonky'),
	(78, '2025-03-15 08:00:53+00', '2025-03-17 08:26:40+00', 5, 3, 23, 1, '2025-03-15', false, '1742025653', 'madeup-01575', NULL, 'resident1295', NULL, NULL, NULL, 'why is the hoover so dusty'),
	(79, '2025-03-15 08:46:59+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-15', false, '1742028419', 'madeup-01591', NULL, 'resident919', NULL, NULL, NULL, 'a purple racket from my dentist'),
	(80, '2025-03-15 09:29:30+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-15', false, '1742030970', 'madeup-01607', NULL, 'resident1223', NULL, NULL, NULL, 'that magnet was odd'),
	(81, '2025-03-15 10:09:27+00', '2025-03-17 08:26:40+00', 0, 0, 2, 1, '2025-03-15', false, '1742033367', 'madeup-01623', NULL, 'resident297', NULL, NULL, NULL, 'The water company blames a broken filter at the reservoir. And our bills went up'),
	(82, '2025-03-15 10:30:38+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-15', false, '1742034638', 'madeup-01639', NULL, 'resident74', NULL, NULL, NULL, 'OK so bacteria were found in the Northside reservoir, so boil tap water. Nobody told our street'),
	(83, '2025-03-15 10:57:58+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-15', false, '1742036278', 'madeup-01655', NULL, 'resident1487', NULL, NULL, NULL, 'The water company blames a broken filter at the reservoir'),
	(84, '2025-03-15 11:33:05+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-15', false, '1742038385', 'madeup-01671', NULL, 'resident1449', NULL, NULL, NULL, 'not the inkpot'),
	(85, '2025-03-15 12:45:46+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-15', false, '1742042746', 'madeup-01687', NULL, 'resident493', NULL, NULL, NULL, 'not the jumper'),
	(86, '2025-03-15 14:01:45+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-15', false, '1742047305', 'madeup-01703', NULL, 'resident425', NULL, NULL, NULL, 'The old Market Hall reopens with thirty food stalls now. Worth the wait'),
	(87, '2025-03-15 14:52:24+00', '2025-03-17 08:26:40+00', 0, 0, 2, 1, '2025-03-15', false, '1742050344', 'madeup-01719', NULL, 'resident341', NULL, NULL, NULL, 'by accident I borrowed the lantern'),
	(88, '2025-03-15 15:33:37+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-15', false, '1742052817', 'madeup-01735', NULL, 'resident899', NULL, NULL, NULL, 'my toddler scratched my orchid'),
	(89, '2025-03-15 16:31:36+00', '2025-03-17 08:26:40+00', 0, 0, 1, 1, '2025-03-15', false, '1742056296', 'madeup-01751', NULL, 'resident1305', NULL, NULL, NULL, 'somehow I swapped the glove'),
	(91, '2025-03-15 18:27:46+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-15', false, '1742063266', 'madeup-01783', NULL, 'resident876', NULL, NULL, NULL, 'not the kayak'),
	(92, '2025-03-15 18:56:15+00', '2025-03-17 08:26:40+00', 0, 0, 2, 1, '2025-03-15', false, '1742064975', 'madeup-01799', NULL, 'resident1408', NULL, NULL, NULL, 'Rovers have named their squad for the cup final. My nerves cannot take it'),
	(93, '2025-03-15 19:35:11+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-15', false, '1742067311', 'madeup-01815', NULL, 'resident808', NULL, NULL, NULL, 'Update: the Rovers captain is fit for the cup final again'),
	(94, '2025-03-15 20:21:42+00', '2025-03-17 08:26:40+00', 2, 1, 8, 1, '2025-03-15', false, '1742070102', 'madeup-01831', NULL, 'resident585', NULL, NULL, NULL, 'The aurora should be back in the northern sky after midnight again. Worth the frozen toes'),
	(95, '2025-03-15 20:46:41+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-15', false, '1742071601', 'madeup-01847', NULL, 'resident1328', NULL, NULL, NULL, 'why is the skateboard so wobbly'),
	(96, '2025-03-15 21:32:20+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-15', false, '1742074340', 'madeup-01863', NULL, 'resident858', NULL, NULL, NULL, 'Update: the aurora should be back in the northern sky after midnight apparently. Slept through it #Aurora'),
	(97, '2025-03-15 23:09:22+00', '2025-03-17 08:26:40+00', 0, 0, 0, 1, '2025-03-15', false, '1742080162', 'madeup-01879', NULL, 'resident387', NULL, NULL, NULL, 'why is the lunchbox so tiny');
INSERT INTO public.tombstones VALUES
	(1, 'x', '1');
INSERT INTO public.topics OVERRIDING SYSTEM VALUE VALUES
	(8, 10, 1, 1, 1, true, false, NULL, NULL, 'Apparently Storm Willa has cut power to homes along the coast', 12, '{Storm,power,apparently,restoring,Crews,coast,Willa,cold}', '{7,8,11,18,6}', 9, 9, 20, 13.54104820195195, 3.5306451334676874, NULL, '{storm,power,appar,restor,crew,coast,willa,#stormwilla,cold,candl,bean,home,cut,tree,road}', '{0.19919299,0.18316847,0.1505337,0.14491417,0.14491417,0.14307964,0.13611746,0.11843118,0.10030112,0.10030112,0.10030112,0.097865134,0.097865134,0.089267105,0.089267105}'),
	(9, 10, 2, 2, 2, false, false, NULL, NULL, 'Hm. gusts from Storm Willa tore the roof off the sailing club apparently', 3, '{tore,sailing,roof,gusts,club,Willa,hear,Storm}', '{16,1}', 6, 6, 72, 12.389496903716381, 3.777440261582362, NULL, '{tore,sail,roof,gust,club,willa,hear,storm,updat,next,garden,fenc,door,cold,candl}', '{0.23899467,0.23899467,0.23899467,0.23899467,0.23899467,0.19561428,0.19355616,0.16951731,0.12778997,0.11523586,0.11523586,0.11523586,0.11523586,0.102079436,0.102079436}'),
	(10, 13, 1, 1, 1, true, false, NULL, NULL, 'So a petition to save Mill Lane library has thousands of signatures', 67, '{Mill,Lane,library,Write,councillor,Save,plans,close}', '{67,39,64}', 8, 8, 44, 15.588384839023304, 16.966827856531456, 5.398133493063157, '{mill,lane,librari,write,councillor,save,plan,close,thousand,signatur,petit,read,council,homework,go}', '{0.22702208,0.22702208,0.19835764,0.1619907,0.1619907,0.1602194,0.15115047,0.15115047,0.15111828,0.15111828,0.15111828,0.119491935,0.10017359,0.08967292,0.08967292}'),
	(11, 13, 2, 2, 2, false, false, NULL, NULL, 'Just heard: the council vote on the library closure is coming', 59, '{vote,coming,closure,Shameful,decision,council,library,Update}', '{66}', 4, 4, 33, 7.607330313749611, 8.838268681169314, 4.559791239186098, '{vote,come,closur,shame,decis,council,librari,updat,heard,right,#saveourlibrary,write,councillor,save}', '{0.34531036,0.34531036,0.34531036,0.3000901,0.3000901,0.2584457,0.21506341,0.1352503,0.13525029,0.1043799,0.089874856,0.07160065,0.07160065,0.06507831}'),
	(12, 16, 1, 1, 1, true, false, NULL, NULL, 'The aurora should be back in the northern sky after midnight again', 94, '{aurora,sky,Update,northern,midnight,back,fit,captain}', '{94,93,76,96}', 4, 4, 20, 7.350497247084133, 4.997935202304624, 6.198346842105549, '{aurora,sky,updat,northern,midnight,back,fit,captain,toe,frozen,wow,today,hill,green,fill}', '{0.25494805,0.1960456,0.16327062,0.15562679,0.15562679,0.15562679,0.119085565,0.119085565,0.109232165,0.109232165,0.103530794,0.103530794,0.103530794,0.103530794,0.103530794}'),
	(13, 16, 2, 2, 2, false, false, NULL, NULL, 'The water company blames a broken filter at the reservoir', 81, '{water,reservoir,filter,company,broken,blames,went,bills}', '{81,82}', 3, 3, 2, 3.584962500721156, 3.899290551362168, 8.522726942531092, '{water,reservoir,filter,compani,broken,blame,went,bill,told,tap,street,northsid,found,boil,bacteria}', '{0.29005983,0.29005983,0.25668266,0.25668266,0.25668266,0.25668266,0.14564288,0.14564288,0.11911623,0.11911623,0.11911623,0.11911623,0.11911623,0.11911623,0.11911623}'),
	(2, 1, 2, 2, 2, false, false, 2, 'new', 'my wife photographed my doorbell', 29, '{doorbell,wife,photographed,napkin,hid,jacket,finally}', '{29,23,26}', 4, 4, 9, 5.584962500721156, 0.18618320841349303, NULL, '{doorbel,wife,photograph,napkin,hid,jacket,final}', '{0.39433756,0.27327776,0.27327776,0.15145035,0.15145035,0.15145035,0.15145035}'),
	(1, 1, 1, 1, 1, true, false, 1, 'new', 'Hm. gusts from Storm Willa tore the roof off the sailing club apparently', 3, '{Storm,Willa,power,apparently,cold,Candles,beans,tore}', '{13,8,11,2,7}', 15, 15, 92, 25.930545105668333, 7.750381614038213, NULL, '{storm,willa,power,appar,#stormwilla,cold,candl,bean,tore,sail,roof,gust,club,coast,restor}', '{0.20075789,0.18332319,0.11499547,0.114344925,0.112633236,0.10424126,0.10424126,0.10424126,0.09909318,0.09909318,0.09909318,0.09909318,0.09909318,0.08944103,0.08425523}'),
	(3, 4, 1, 1, 1, true, false, 3, 'new', 'So a petition to save Mill Lane library has thousands of signatures', 67, '{library,Mill,Lane,council,Save,Write,vote,coming}', '{67,66,62,64}', 12, 12, 77, 23.19571515277292, 25.10690516479599, 5.781782124515454, '{librari,mill,lane,council,save,write,councillor,vote,come,closur,shame,decis,thousand,signatur,petit}', '{0.22607574,0.17650001,0.17650001,0.16983996,0.14324608,0.13536927,0.13536927,0.117128745,0.117128745,0.117128745,0.09771885,0.09771885,0.09597294,0.09597294,0.09597294}'),
	(4, 4, 2, 2, 2, false, false, 1, 'fading', 'Apparently crews are restoring power after the storm', 44, '{storm,restoring,power,Crews,slept,Barely,trees,road}', '{41,40,45,44}', 4, 4, 48, 9.629356620079609, 2.7594403721764134, 0.45310019762617104, '{storm,restor,power,crew,slept,bare,tree,road,coast,blew,trampolin,emigr,appar,willa,#stormwilla}', '{0.29027107,0.19255951,0.19255951,0.19255951,0.17542744,0.17542744,0.15959483,0.15959483,0.15959483,0.15959483,0.115788594,0.115788594,0.11060895,0.09564594,0.09564594}'),
	(5, 4, 3, 3, 3, false, false, 4, 'new', 'why is the napkin so slow', 73, '{slow,napkin,jumper,violin,purple}', '{73,56,72,61}', 4, 4, 0, 4, 0.1415403795208766, 2.738738793152588, '{slow,napkin,jumper,violin,purpl}', '{0.47027755,0.34805334,0.1987427,0.1987427,0.19043435}'),
	(6, 7, 1, 2, 1, false, false, 5, 'new', 'The aurora should be back in the northern sky after midnight again', 94, '{sky,aurora,northern,midnight,back,toes,frozen,Wow}', '{94,76,96}', 3, 3, 20, 6.350497247084133, 6.32278520210106, 8.766233654267712, '{sky,aurora,northern,midnight,back,toe,frozen,wow,today,hill,green,fill,slept,appar,#aurora}', '{0.294015,0.294015,0.22073002,0.22073002,0.22073002,0.13781609,0.13781609,0.1352009,0.1352009,0.1352009,0.1352009,0.1352009,0.1273599,0.1273599,0.1273599}'),
	(7, 7, 2, 1, 2, false, false, 6, 'new', 'The water company blames a broken filter at the reservoir', 81, '{water,reservoir,filter,company,broken,blames,went,bills}', '{81,82}', 3, 3, 2, 3.584962500721156, 3.899290551362168, 8.522726942531092, '{water,reservoir,filter,compani,broken,blame,went,bill,told,tap,street,northsid,found,boil,bacteria}', '{0.31207848,0.31207848,0.2561249,0.2561249,0.2561249,0.2561249,0.1378161,0.1378161,0.11727695,0.11727695,0.11727695,0.11727695,0.11727695,0.11727695,0.11727695}');
SELECT pg_catalog.setval('public.analyses_analysis_id_seq', 18, true);
SELECT pg_catalog.setval('public.collections_collection_id_seq', 1, true);
SELECT pg_catalog.setval('public.imports_import_id_seq', 1, true);
SELECT pg_catalog.setval('public.link_versions', 3, true);
SELECT pg_catalog.setval('public.stored_posts_post_key_seq', 1000, true);
SELECT pg_catalog.setval('public.story_ids', 6, true);
SELECT pg_catalog.setval('public.topics_topic_id_seq', 13, true);
ALTER TABLE ONLY public.analyses
    ADD CONSTRAINT analyses_day_collection_id_method_key UNIQUE (day, collection_id, method);
ALTER TABLE ONLY public.analyses
    ADD CONSTRAINT analyses_pkey PRIMARY KEY (analysis_id);
ALTER TABLE ONLY public.budgets
    ADD CONSTRAINT budgets_pkey PRIMARY KEY (collection_id, source, day);
ALTER TABLE ONLY public.collections
    ADD CONSTRAINT collections_name_key UNIQUE (name);
ALTER TABLE ONLY public.collections
    ADD CONSTRAINT collections_pkey PRIMARY KEY (collection_id);
ALTER TABLE ONLY public.crawl_gaps
    ADD CONSTRAINT crawl_gaps_pkey PRIMARY KEY (collection_id, source, reason, starts_at);
ALTER TABLE ONLY public.crawls
    ADD CONSTRAINT crawls_pkey PRIMARY KEY (collection_id, source);
ALTER TABLE ONLY public.cursors
    ADD CONSTRAINT cursors_pkey PRIMARY KEY (collection_id, scope);
ALTER TABLE ONLY public.day_terms
    ADD CONSTRAINT day_terms_pkey PRIMARY KEY (collection_id, day);
ALTER TABLE ONLY public.days
    ADD CONSTRAINT days_pkey PRIMARY KEY (collection_id, day);
ALTER TABLE ONLY public.digests
    ADD CONSTRAINT digests_pkey PRIMARY KEY (collection_id, day, target);
ALTER TABLE ONLY public.forgotten_names
    ADD CONSTRAINT forgotten_names_pkey PRIMARY KEY (collection_id, digest);
ALTER TABLE ONLY public.hottopic_version
    ADD CONSTRAINT hottopic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.imports
    ADD CONSTRAINT imports_collection_id_digest_key UNIQUE (collection_id, digest);
ALTER TABLE ONLY public.imports
    ADD CONSTRAINT imports_pkey PRIMARY KEY (import_id);
ALTER TABLE ONLY public.pages
    ADD CONSTRAINT pages_pkey PRIMARY KEY (collection_id, day);
ALTER TABLE ONLY public.post_densities
    ADD CONSTRAINT post_densities_pkey PRIMARY KEY (analysis_id, post_key);
ALTER TABLE ONLY public.post_vectors
    ADD CONSTRAINT post_vectors_pkey PRIMARY KEY (analysis_id, post_key);
ALTER TABLE ONLY public.steps
    ADD CONSTRAINT steps_pkey PRIMARY KEY (collection_id, day, method, step);
ALTER TABLE ONLY public.stored_posts
    ADD CONSTRAINT stored_posts_id_collection_id_namespace_key UNIQUE (id, collection_id, namespace);
ALTER TABLE ONLY public.stored_posts
    ADD CONSTRAINT stored_posts_pkey PRIMARY KEY (post_key);
ALTER TABLE ONLY public.tombstones
    ADD CONSTRAINT tombstones_pkey PRIMARY KEY (id, collection_id, namespace);
ALTER TABLE ONLY public.topics
    ADD CONSTRAINT topics_analysis_id_rank_key UNIQUE (analysis_id, rank);
ALTER TABLE ONLY public.topics
    ADD CONSTRAINT topics_pkey PRIMARY KEY (topic_id);
CREATE INDEX assignments_post_key_idx ON public.assignments USING btree (post_key);
CREATE INDEX assignments_topic_id_idx ON public.assignments USING btree (topic_id);
CREATE INDEX import_skips_import_id_idx ON public.import_skips USING btree (import_id);
CREATE INDEX stored_posts_day_collection_id_idx ON public.stored_posts USING btree (day, collection_id);
CREATE INDEX topics_story_id_idx ON public.topics USING btree (story_id) WHERE (story_id IS NOT NULL);
CREATE INDEX topics_words_idx ON public.topics USING gin (public.topic_words(title, keywords));
ALTER TABLE ONLY public.analyses
    ADD CONSTRAINT analyses_collection_id_day_fkey FOREIGN KEY (collection_id, day) REFERENCES public.days(collection_id, day) ON DELETE CASCADE;
ALTER TABLE ONLY public.budgets
    ADD CONSTRAINT budgets_collection_id_fkey FOREIGN KEY (collection_id) REFERENCES public.collections(collection_id);
ALTER TABLE ONLY public.crawl_gaps
    ADD CONSTRAINT crawl_gaps_collection_id_fkey FOREIGN KEY (collection_id) REFERENCES public.collections(collection_id);
ALTER TABLE ONLY public.crawls
    ADD CONSTRAINT crawls_collection_id_fkey FOREIGN KEY (collection_id) REFERENCES public.collections(collection_id);
ALTER TABLE ONLY public.cursors
    ADD CONSTRAINT cursors_collection_id_fkey FOREIGN KEY (collection_id) REFERENCES public.collections(collection_id);
ALTER TABLE ONLY public.day_terms
    ADD CONSTRAINT day_terms_collection_id_day_fkey FOREIGN KEY (collection_id, day) REFERENCES public.days(collection_id, day) ON DELETE CASCADE;
ALTER TABLE ONLY public.days
    ADD CONSTRAINT days_collection_id_fkey FOREIGN KEY (collection_id) REFERENCES public.collections(collection_id);
ALTER TABLE ONLY public.digests
    ADD CONSTRAINT digests_collection_id_fkey FOREIGN KEY (collection_id) REFERENCES public.collections(collection_id);
ALTER TABLE ONLY public.forgotten_names
    ADD CONSTRAINT forgotten_names_collection_id_fkey FOREIGN KEY (collection_id) REFERENCES public.collections(collection_id);
ALTER TABLE ONLY public.import_skips
    ADD CONSTRAINT import_skips_import_id_fkey FOREIGN KEY (import_id) REFERENCES public.imports(import_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.imports
    ADD CONSTRAINT imports_collection_id_fkey FOREIGN KEY (collection_id) REFERENCES public.collections(collection_id);
ALTER TABLE ONLY public.pages
    ADD CONSTRAINT pages_collection_id_fkey FOREIGN KEY (collection_id) REFERENCES public.collections(collection_id);
ALTER TABLE ONLY public.steps
    ADD CONSTRAINT steps_collection_id_day_fkey FOREIGN KEY (collection_id, day) REFERENCES public.days(collection_id, day) ON DELETE CASCADE;
ALTER TABLE ONLY public.topics
    ADD CONSTRAINT topics_analysis_id_fkey FOREIGN KEY (analysis_id) REFERENCES public.analyses(analysis_id) ON DELETE CASCADE;
