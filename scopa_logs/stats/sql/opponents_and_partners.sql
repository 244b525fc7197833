-- Results with and against each other player, in finished games of any kind.
SELECT grp, other.player AS name,
    CASE WHEN other.side = chosen.side THEN 'partner' ELSE 'opponent' END AS role,
    count(*) AS games,
    count_if(chosen.won) AS won,
    -- With three players, a game that the third won is not lost to this opponent.
    count_if(
        CASE WHEN other.side = chosen.side THEN NOT chosen.won AND NOT chosen.drew
        ELSE other.won END
    ) AS lost,
    list_sort(list(DISTINCT variant)) AS variants
FROM chosen JOIN _seats AS other USING (game_key)
WHERE other.seat <> chosen.seat AND chosen.won IS NOT NULL
GROUP BY ALL
