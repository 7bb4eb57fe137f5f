-- What a label says: true for a driver, false for a passenger, null for anything else.
create macro internal.label_meaning(text) as
case
    when regexp_full_match(text, '(?i)1([.,]0)?|t|true|y|yes|(likely[ _])?(driver|oncogenic|pathogenic|positive|pos)')
        then true
    when regexp_full_match(text, '(?i)0([.,]0)?|-1|f|false|n|no|(likely[ _])?(passenger|neutral|benign|negative|neg)')
        then false
end;

create macro internal.plain_predictor(name) as regexp_replace(lower(name), '[._ ]score$', '');

-- In dbNSFP 4, MutationTaster's score is its confidence in its verdict, of which N and P are harmless.
-- A score with no verdict, or one that is below a half already, stays as it is.
create macro internal.chance_of_harm(score, verdict) as if(verdict in ('N', 'P'), least(score, 1 - score), score);
