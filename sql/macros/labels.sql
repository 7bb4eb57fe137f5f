-- What a label says: true for a driver, false for a passenger, null for anything else.
create macro label_meaning(text) as
case
    when regexp_full_match(text, '(?i)1([.,]0)?|t|true|y|yes|(likely[ _])?(driver|oncogenic|pathogenic|positive|pos)')
        then true
    when regexp_full_match(text, '(?i)0([.,]0)?|-1|f|false|n|no|(likely[ _])?(passenger|neutral|benign|negative|neg)')
        then false
end;

create macro plain_predictor(name) as regexp_replace(lower(name), '[._ ]score$', '');
