BEGIN TRANSACTION;
CREATE TABLE awards (
        kind TEXT NOT NULL, name TEXT NOT NULL, points INTEGER NOT NULL, PRIMARY KEY (kind, name));
INSERT INTO "awards" VALUES('level','notice',3);
INSERT INTO "awards" VALUES('level','lucky-once',1);
INSERT INTO "awards" VALUES('day','2027-01-03',2);
INSERT INTO "awards" VALUES('day','2027-01-04',3);
INSERT INTO "awards" VALUES('bet','a',40);
CREATE TABLE matches (
        id TEXT PRIMARY KEY, played TEXT NOT NULL, player TEXT NOT NULL, score REAL NOT NULL,
        pulls INTEGER NOT NULL, par REAL NOT NULL, regret REAL NOT NULL, board TEXT NOT NULL,
        machine TEXT NOT NULL, opponents TEXT NOT NULL, choices TEXT NOT NULL, seats TEXT NOT NULL,
        scenario TEXT NOT NULL);
INSERT INTO "matches" VALUES('c01a97b61f644ac2ae888df8b8283f5e','2027-01-02T08:14:39+00:00','王波',22.0,50,43.0,2.28496361413422128801e+01,'05c389186bf2fc0b','Quick match','{"UCB": 39.0, "Thompson": 43.0}','[0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1]','[0, 1, 2, 3, 4]','{"format": 1, "title": "Quick match", "pulls": 50, "runs": 1000, "seed": 5, "machine": {"reward": "bernoulli", "arms": 5, "draw": "uniform"}, "policy": [{"id": "ucb"}, {"id": "thompson"}]}');
CREATE INDEX ranking ON matches (board, score - par DESC, score DESC, played);
COMMIT;
PRAGMA user_version = 2;
