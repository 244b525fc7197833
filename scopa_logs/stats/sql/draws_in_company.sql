-- The drawn games among those of opponents_and_partners.sql. They do not follow from its columns,
-- since a game that a third player won is neither won, nor lost to this opponent.
SELECT grp, other.player AS name,
    CASE WHEN other.side = chosen.side THEN 'partner' ELSE 'opponent' END AS role,
    count_if(chosen.drew) AS drew
FROM chosen JOIN _seats AS other USING (game_key)
WHERE other.seat <> chosen.seat AND chosen.won IS NOT NULL
GROUP BY ALL
