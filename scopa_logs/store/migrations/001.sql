-- Tables with a leading underscore are private and compact. The views are the public tables.
-- Card sets are integers, as in game/cards.py. There are no keys on the large tables, and no
-- foreign keys: in DuckDB they would triple the size and block deletes.

CREATE TABLE _archive (key VARCHAR PRIMARY KEY, value VARCHAR NOT NULL);

CREATE TABLE _games (
    game_key INTEGER NOT NULL, game_id VARCHAR NOT NULL, date DATE, time TIME, event VARCHAR,
    site VARCHAR, preset VARCHAR, rules VARCHAR, variant VARCHAR, player_count INTEGER,
    side_count INTEGER, status VARCHAR, finished BOOLEAN, conceded BOOLEAN, rounds INTEGER,
    deals INTEGER, play_count INTEGER, source VARCHAR, line INTEGER,
    -- Identity: whether the id was given, and the hashes of replay/identity.py.
    named BOOLEAN, digest VARCHAR, stem VARCHAR, wording VARCHAR
);
-- The canonical events, as a zlib-compressed JSON array.
CREATE TABLE _records (game_key INTEGER NOT NULL, events BLOB NOT NULL);
CREATE TABLE _seats (
    game_key INTEGER NOT NULL, seat INTEGER, player VARCHAR, side INTEGER, points INTEGER,
    won BOOLEAN, drew BOOLEAN
);
CREATE TABLE _round_sides (
    game_key INTEGER NOT NULL, round INTEGER, side INTEGER, dealer INTEGER, is_dealer BOOLEAN,
    cards INTEGER, coins INTEGER, settebello BOOLEAN, sevens INTEGER, primiera_sum INTEGER,
    won_primiera BOOLEAN, scope INTEGER, points INTEGER, won_cards BOOLEAN, won_coins BOOLEAN,
    extras INTEGER, suits INTEGER,
    -- Against the other sides of the round.
    others_scope INTEGER, others_points INTEGER, most_other_scope INTEGER,
    most_other_points INTEGER, primiera_margin INTEGER, primiera_outcome VARCHAR,
    primiera_decider VARCHAR
);
CREATE TABLE _plays (
    game_key INTEGER NOT NULL, round SMALLINT, ply TINYINT, deal TINYINT, seat TINYINT,
    side TINYINT, is_dealer BOOLEAN, card BIGINT, take BIGINT, hand BIGINT, on_table BIGINT,
    scopa BOOLEAN,
    -- Whether its round was finished, and so counts in the statistics.
    counted BOOLEAN,
    -- Each is null without the opportunity, and otherwise says whether it happened.
    passed_scopa BOOLEAN, passed_settebello BOOLEAN, gave_scopa BOOLEAN, gave_settebello BOOLEAN
);
CREATE TABLE _problems (
    game_key INTEGER NOT NULL, round INTEGER, ply INTEGER, line INTEGER, code VARCHAR,
    seat INTEGER, message VARCHAR
);
-- A row for each graded game, even one without a decision.
CREATE TABLE _analyses (
    game_key INTEGER NOT NULL, evaluator INTEGER, effort VARCHAR, seed BIGINT
);
CREATE TABLE _decisions (
    game_key INTEGER NOT NULL, round INTEGER, ply INTEGER, seat INTEGER, played VARCHAR,
    best VARCHAR, loss DOUBLE, loss_se DOUBLE, exact BOOLEAN, grade VARCHAR, reason VARCHAR,
    explanation VARCHAR, punished BOOLEAN, counting BOOLEAN, points_lost DOUBLE,
    loss_cards DOUBLE, loss_coins DOUBLE, loss_settebello DOUBLE, loss_primiera DOUBLE,
    loss_extras DOUBLE, loss_scope DOUBLE,
    alternatives STRUCT(move VARCHAR, value DOUBLE, loss DOUBLE, loss_se DOUBLE)[]
);
-- Each player's rating after each game. `position` is the game's place in the order of play.
CREATE TABLE _ratings (
    game_key INTEGER NOT NULL, position INTEGER, seat INTEGER, mu DOUBLE, sigma DOUBLE
);
-- Every spelling ever seen, folded, and the player that it stands for.
CREATE TABLE _names (spelling VARCHAR NOT NULL, player VARCHAR NOT NULL);
CREATE TABLE _drills (game_key INTEGER NOT NULL, round INTEGER, ply INTEGER, solved BOOLEAN);
-- Files that were stored in full, so that an unchanged one need not be read again.
CREATE TABLE _files (path VARCHAR NOT NULL, stamp VARCHAR, games INTEGER);
-- The games without ids that each file held, to notice when it is corrected or reused.
CREATE TABLE _file_games (path VARCHAR NOT NULL, game_key INTEGER NOT NULL);

CREATE MACRO card_name(bit) AS (bit // 4 + 1)::VARCHAR || 'DCSB'[bit % 4 + 1];
CREATE MACRO card_names(held) AS list_transform(
    list_filter(range(40), lambda bit: (held >> bit) & 1 = 1), lambda bit: card_name(bit)
);

CREATE VIEW games AS SELECT
    game_id,  -- The game's id, or a short hash of its content if it has none
    date,  -- The day on which it was played
    time,  -- The local time at which it was played
    event,  -- The tournament or occasion
    site,  -- Where it was played
    preset,  -- The preset of its rules
    rules,  -- The preset with its overrides, as --rules takes them
    variant,  -- The kind of game; rates from different kinds are never pooled
    player_count,  -- 2, 3 or 4
    status,  -- valid, or irregular if a rule was breached
    finished,  -- Whether it was decided or conceded
    conceded,  -- Whether it was given up
    rounds,  -- Finished rounds, with or without plays
    source,  -- The file from which it was stored
    line  -- Its first line in that file
FROM _games;

CREATE VIEW seats AS SELECT
    game_id,  -- The game
    seat,  -- From 1, in order of play
    player,  -- The player, under any merged name
    side,  -- From 1; partners share a side
    points,  -- The side's total; null if only the winner is known
    won,  -- Whether the side won; null in an unfinished game
    drew  -- Whether the side shared the lead in a drawn game
FROM _seats JOIN _games USING (game_key);

CREATE VIEW round_sides AS SELECT
    game_id,  -- The game
    round,  -- From 1; only finished rounds with plays are here
    side,  -- From 1
    is_dealer,  -- Whether a player of this side dealt
    cards,  -- Cards captured, with those left on the table
    coins,  -- Coins captured
    settebello,  -- Whether it captured the 7 of coins
    sevens,  -- Sevens captured
    primiera_sum,  -- The sum of its best card in each suit; a missing suit adds 0
    won_primiera,  -- Whether it won the primiera
    scope,  -- Scope made
    points,  -- Points scored in the round
    won_cards,  -- Whether it had the most cards
    won_coins,  -- Whether it had the most coins
    extras,  -- Points for napola and rebello
    suits,  -- How many suits it captured
    primiera_outcome  -- won, lost, tied, or forfeited for a missing suit
FROM _round_sides JOIN _games USING (game_key);

CREATE VIEW plays AS SELECT
    game_id,  -- The game
    round,  -- From 1
    ply,  -- The play's number in its round, from 1
    deal,  -- The deal's number in its round, from 1
    seat,  -- The mover's seat
    player,  -- The mover
    card_name(bit_count(card - 1)) AS card,  -- The card played
    card_names(take) AS take,  -- The cards taken; empty if it was laid down
    scopa,  -- Whether it was a scopa
    CASE WHEN hand <> 0 THEN card_names(hand) END AS hand,  -- The hand before the play, if known
    card_names(on_table) AS on_table,  -- The table before the play
    passed_scopa,  -- Whether a scopa was passed up; null if none was there
    passed_settebello,  -- Whether the settebello was passed up; null if it could not be won
    gave_scopa,  -- Whether the next player swept; null if that play could not score one
    gave_settebello  -- Whether the next player took it; null unless it was in hand or on the table
FROM _plays JOIN _games USING (game_key) JOIN _seats USING (game_key, seat);

CREATE VIEW problems AS SELECT
    game_id,  -- The game
    round,  -- The round, where one applies
    ply,  -- The play, where one applies
    _problems.line,  -- The line in the source file
    code,  -- The kind of breach
    player,  -- The player charged with it, if any
    message  -- What happened
FROM _problems JOIN _games USING (game_key) LEFT JOIN _seats USING (game_key, seat);

CREATE VIEW decisions AS SELECT
    game_id,  -- The game
    round,  -- From 1
    ply,  -- The play's number in its round
    mover.player,  -- The mover
    played,  -- The move made, in shorthand
    best,  -- The best move, in shorthand
    loss,  -- Expected points lost against the best move
    loss_se,  -- The standard error of the loss
    exact,  -- Whether the loss was computed exactly
    grade,  -- good, unclear, inaccuracy, mistake or blunder
    reason,  -- The kind of error, for a flagged move; or plays-to-score
    replace(explanation, '{next}', follower.player) AS explanation,  -- The reason, with its odds
    punished,  -- Whether the harm really came, where that can be told
    counting,  -- Whether seeing it took counting cards, where that can be told
    points_lost,  -- The loss, or 0 for a move that plays to the score
    loss_cards,  -- The part of the loss in the point for cards
    loss_coins,  -- The part in the point for coins
    loss_settebello,  -- The part in the settebello
    loss_primiera,  -- The part in the primiera
    loss_extras,  -- The part in napola and rebello
    loss_scope,  -- The part in scope
    alternatives,  -- Every legal move with its value and loss, best first
    evaluator,  -- The version of the evaluator that graded it
    effort  -- quick, standard or deep
FROM _decisions
JOIN _games USING (game_key)
JOIN _analyses USING (game_key)
JOIN _seats AS mover USING (game_key, seat)
JOIN _seats AS follower
    ON follower.game_key = _decisions.game_key AND follower.seat = _decisions.seat % player_count + 1;
