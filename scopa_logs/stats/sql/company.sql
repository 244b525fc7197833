SELECT grp, other.player AS name,
    CASE WHEN other.side = chosen.side THEN 'partner' ELSE 'opponent' END AS role,
    count(*) AS games, count_if(chosen.won) AS won,
    count_if(other.won AND other.side <> chosen.side OR other.side = chosen.side
        AND NOT chosen.won AND NOT chosen.drew) AS lost,
    list_sort(list(DISTINCT variant)) AS variants
FROM chosen JOIN _seats AS other USING (game_key)
WHERE other.seat <> chosen.seat AND chosen.won IS NOT NULL
GROUP BY ALL
