-- Scoring predictions.

-- The weight that makes both labels count equally within a stratum, such as a gene: the exact form of
-- upsampling the rarer label to the size of the other. A stratum with one label has no weight.
create macro balancing_weight(label, n_positive, n_negative) as
if(least(n_positive, n_negative) = 0, 0, greatest(n_positive, n_negative) / if(label, n_positive, n_negative));

-- AUC and AUPRC (average precision) for each `key` of a relation with columns key, label, score and weight.
-- Equal to scikit-learn's, also with ties and weights. Rows with no score or no weight are left out.
create macro ranking_metrics(relation) as table
    with tied as (
        select
            key,
            score,
            count(*) as n_rows,
            sum(if(label, weight, 0)::double) as positive,
            sum(if(label, 0, weight)::double) as negative
        from query_table(relation)
        where score is not null and weight > 0
        group by key, score
    ),

    ranked as (
        select
            *,
            sum(positive) over from_top as positive_so_far,
            sum(negative) over from_top as negative_so_far
        from tied
        window from_top as (partition by key order by score desc)
    )

    select
        key,
        sum(n_rows)::bigint as n_variants,
        -- Rounding removes the noise of summing in parallel, so that a tie is exactly 0.5.
        round(sum(negative * (positive_so_far - positive / 2)) / nullif(sum(positive) * sum(negative), 0), 12) as auc,
        round(sum(positive * positive_so_far / (positive_so_far + negative_so_far)) / nullif(sum(positive), 0), 12)
            as auprc
    from ranked
    group by key;

-- A rate drawn toward a prior one, by as many imagined variants as would hold one event.
create macro internal.shrunk_rate(n_events, n_variants, prior_rate) as
(coalesce(n_events, 0) + 1) / (coalesce(n_variants, 0) + 1 / prior_rate);

-- What a probability becomes where the positive class's share of all variants is another.
create macro internal.at_base_rate(probability, old_rate, new_rate) as
probability * new_rate / old_rate
/ (probability * new_rate / old_rate + (1 - probability) * (1 - new_rate) / (1 - old_rate));
