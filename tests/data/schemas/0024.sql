BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0024');
CREATE TABLE announcement (
	made_ms BIGINT NOT NULL,
	text TEXT NOT NULL,
	CONSTRAINT pk_announcement PRIMARY KEY (made_ms)
);
CREATE TABLE career_checkpoints (
	player_id INTEGER NOT NULL,
	through TEXT NOT NULL,
	career TEXT NOT NULL,
	CONSTRAINT pk_career_checkpoints PRIMARY KEY (player_id),
	CONSTRAINT fk_career_checkpoints_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE TABLE club_members (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	group_id INTEGER NOT NULL,
	player_id INTEGER NOT NULL,
	CONSTRAINT fk_club_members_group_id FOREIGN KEY(group_id) REFERENCES clubs (id) ON DELETE CASCADE,
	CONSTRAINT fk_club_members_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE,
	CONSTRAINT uq_club_members_group_id_player_id UNIQUE (group_id, player_id)
);
INSERT INTO "club_members" VALUES(1,1,1);
INSERT INTO "club_members" VALUES(2,1,2);
CREATE TABLE clubs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	code TEXT NOT NULL,
	name TEXT NOT NULL,
	created_ms BIGINT NOT NULL,
	key_hash TEXT,
	CONSTRAINT uq_clubs_code UNIQUE (code)
);
INSERT INTO "clubs" VALUES(1,'XB26D2ZJ','O''Neil''s',1798200000000,NULL);
CREATE TABLE dailies (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	date TEXT NOT NULL,
	variant TEXT NOT NULL,
	seed TEXT NOT NULL,
	candidate INTEGER NOT NULL,
	cards TEXT NOT NULL,
	line TEXT NOT NULL,
	par_proven BOOLEAN NOT NULL,
	difficulty TEXT NOT NULL, win_rate INTEGER, careful INTEGER,
	CONSTRAINT uq_dailies_date_variant UNIQUE (date, variant)
);
INSERT INTO "dailies" VALUES(1,'2026-12-24','vineyard','76696e657961726420323032362d31322d323420202020202020202020202020',0,'2H AC 8H 6S JD KH 6C QH AD 5D TC 4D 9S 2S JS 4H KS 7H QC 9C 3H 4C TD AS 2D 5C 3S 9D 4S JC QD KC 7C 8S 5S 5H 9H AH 6H QS TH TS 7S KD 3D 7D 8C JH 8D 2C 3C 6D','t2-t3 t10-t5 t10-t4 t8-t4 t8-f t2-t4 t8-t4 t8-t7 t8-t2 t9-t8 t10-t2 t8-t10 t3-t8 t3-t10 t8-t10 t3-t8 t9-t8 t3-t2 t3-t2 t3-t2 t8-t3 t8-t2 t6-t8 t3-t2 t6-t3 t9-t3 t6-t2 t6-t2 t1-t2 t9-t6 t9-f t5-t9 t5-t3 t5-t10 t5-f t1-t5 t9-t3 t5-t9 t5-t1 t9-t1 t4-t9 t4-t5 t4-t6 t5-t6 t9-t6 t4-t9 t5-t9 t4-t5 t4-t6 t4-f t4-f t4-t7 t3-t4 t3-f t8-t6 t9-t8 t9-t5 t8-t5 t1-t9 t1-t8 t9-t8 t1-t9 t1-t3 t1-t5 t1-f t3-f t8-t1 t8-t9 t2-t8 t2-f t7-t6 t1-t9 t3-t1 t3-t6 t7-t3 t1-t6 t7-t1 t7-t5 t7-f t6-f t10-f t6-f t6-f t2-t10 t2-f t3-f t7-t3 t7-t6 t2-t7 t2-f t1-t5 t10-t1 t10-t7 t10-f t10-t2 t10-t9 t1-t7 t6-t1 t6-t5 t6-f t2-t9 t2-f t10-t1 t5-t10 t5-t6 t5-f t10-t6 t9-t10 t9-t2 t9-f t10-t2 t9-t10 t9-t3 t10-t3 t6-t9 t6-t10 t6-t5 t6-f t6-f t3-f t10-t5 t2-t10 t9-t5 t2-t9 t10-t9 t2-t10 t2-t3 t2-f t10-t3 t2-t10 t2-t1 t2-f t2-f t4-f t8-f t1-f t1-f t7-f t1-f t7-f t7-f t5-f t9-f t5-f t9-f t5-f t5-f t3-f t5-f t5-f t3-f t6-f t6-f t10-f t3-f t5-f t3-f',0,'easy',NULL,NULL);
INSERT INTO "dailies" VALUES(2,'2026-12-24','grandfather-strict','6772616e646661746865722d73747269637420323032362d31322d3234202020',0,'KC 2D QC 7H 6S 8H TH 4D 7D JH 9D JS QS 8S 9C QD TC QH TS 5D 6H KS 7C AD 4H AS JD 8D AC 6D 3D KH 6C TD 2S 3C 9H KD 7S 3S 9S 2C 3H 4C AH 2H JC 5H 8C 4S 5S 5C','t10-t18 t12-t13 t15-t17 t19-t13 t3-t1 t4-t6 t7-t18 t8-t20 draw w-t6 draw w-e t13-t3x3 draw w-e draw w-f t2-f draw w-e draw w-f draw w-t16 draw w-t11 t9-t11 draw w-f draw w-t11 t20-t11x2 draw w-f t11-f t11-f t11-f t11-f t11-f t11-f draw w-e t18-t7x3 draw w-t4 draw w-f t16-f t16-f draw w-f draw w-e draw w-t7 t6-t7x3 draw w-f draw w-t14 t5-t14 draw w-f draw w-t3 t14-t3x3 draw w-f t8-f draw w-t2 draw w-f draw w-f draw w-f t2-f t2-f draw w-t1 t17-t1x2 draw w-f t7-f t7-f t7-f t7-f t7-f t7-f t7-f t7-f draw w-t1 t4-t1x2 draw w-f draw w-f t3-f t3-f t3-f t3-f t3-f t3-f t3-f t3-f draw w-f t1-f t1-f t1-f t1-f t1-f t1-f t1-f t1-f',0,'easy',NULL,NULL);
INSERT INTO "dailies" VALUES(3,'2026-12-24','grandfather','6772616e6466617468657220323032362d31322d323420202020202020202020',0,'KC 2D QC 7H 6S 8H TH 4D 7D JH 9D JS QS 8S 9C QD TC QH TS 5D 6H KS 7C AD 4H AS JD 8D AC 6D 3D KH 6C TD 2S 3C 9H KD 7S 3S 9S 2C 3H 4C AH 2H JC 5H 8C 4S 5S 5C','t10-t18 t12-t13 t15-t17 t19-t13 t3-t1 t4-t6 t7-t18 t8-t20 draw w-t6 draw w-e t13-t3x3 draw w-e draw w-f t2-f draw w-e draw w-f draw w-t16 draw w-t11 t9-t11 draw w-f draw w-t11 t20-t11x2 draw w-f t11-f t11-f t11-f t11-f t11-f t11-f draw w-e t18-t7x3 draw w-t4 draw w-f t16-f t16-f draw w-f draw w-e draw w-t7 t6-t7x3 draw w-f draw w-t14 t5-t14 draw w-f draw w-t3 t14-t3x3 draw w-f t8-f draw w-t2 draw w-f draw w-f draw w-f t2-f t2-f draw w-t1 t17-t1x2 draw w-f t7-f t7-f t7-f t7-f t7-f t7-f t7-f t7-f draw w-t1 t4-t1x2 draw w-f draw w-f t3-f t3-f t3-f t3-f t3-f t3-f t3-f t3-f draw w-f t1-f t1-f t1-f t1-f t1-f t1-f t1-f t1-f',0,'easy',NULL,NULL);
INSERT INTO "dailies" VALUES(4,'2026-12-25','vineyard','76696e657961726420323032362d31322d323520202020202020202020202020',0,'KC 2D QC 7H 6S 8H TH 4D 7D JH 9D JS QS 8S 9C QD TC QH TS 5D 6H KS 7C AD 4H AS JD 8D AC 6D 3D KH 6C TD 2S 3C 9H KD 7S 3S 9S 2C 3H 4C AH 2H JC 5H 8C 4S 5S 5C','t5-f t6-f t3-t4 t10-t8 t5-t4 t6-t5 t6-f t4-f t10-f t2-t10 t8-f t1-f t4-f t8-t3 t4-t3 t7-t6 t9-t7 t4-t6 t4-f t1-t6 t1-t3 t2-t3 t1-t9 t4-t1 t4-t1 t5-t4 t5-t10 t4-t10 t5-t4 t5-f t9-t5 t9-f t9-f t3-f t10-f t10-f t1-t7 t1-f t6-f t9-f t4-t6 t3-t4 t3-f t10-f t3-f t3-f t3-f t5-f t7-f t7-f t6-f t2-t5 t3-t8 t3-t5 t7-t3 t7-t8 t7-t8 t3-t8 t2-t3 t2-f t2-f t4-f t1-t2 t8-t4 t8-f t8-t5 t8-f t3-f t6-t3 t6-f t6-t1 t6-f t4-f t7-f t8-t6 t8-t4 t8-t7 t8-f t10-t8 t10-f t8-f t9-f t4-f t2-f t3-f t10-f t7-f t5-f t5-f t5-f t1-f t1-f t6-f',0,'easy',NULL,NULL);
INSERT INTO "dailies" VALUES(5,'2026-12-25','grandfather-strict','6772616e646661746865722d73747269637420323032362d31322d3235202020',0,'JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C 4C 5C TS QH 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H','t13-f t2-f t1-t20 t14-t10 t20-t9x2 t4-t10 draw w-e draw w-f t17-f draw w-f draw w-e draw w-e t2-t4 draw w-e t4-t2x2 draw w-t1 t11-t1 draw w-t15 draw w-t8 t16-t8 draw w-f draw w-t5 draw w-e draw w-f draw w-t9 t19-t9 draw w-f t12-f draw w-e t3-t11 draw w-t11 t6-t11 draw w-f t2-f t2-f t2-f draw w-t15 t11-t15x4 draw w-e draw w-t2 t5-t2x2 draw w-t1 t4-t1 draw w-t9 t2-t9x4 draw w-t18 t1-t18x5 draw w-f t7-f draw w-f t9-f t9-f t9-f t9-f t9-f t9-f t9-f t9-f t9-f t9-f draw w-f draw w-t10 draw w-f t18-f t18-f t18-f t18-f t18-f t18-f t18-f draw w-f t10-f t10-f t10-f t10-f draw w-f t8-f t8-f t8-f draw w-f t15-f t15-f t15-f t15-f t15-f t15-f t15-f',0,'easy',NULL,NULL);
INSERT INTO "dailies" VALUES(6,'2026-12-25','grandfather','6772616e6466617468657220323032362d31322d323520202020202020202020',0,'JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C 4C 5C TS QH 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H','t13-f t2-f t1-t20 t14-t10 t20-t9x2 t4-t10 draw w-e draw w-f t17-f draw w-f draw w-e draw w-e t2-t4 draw w-e t4-t2x2 draw w-t1 t11-t1 draw w-t15 draw w-t8 t16-t8 draw w-f draw w-t5 draw w-e draw w-f draw w-t9 t19-t9 draw w-f t12-f draw w-e t3-t11 draw w-t11 t6-t11 draw w-f t2-f t2-f t2-f draw w-t15 t11-t15x4 draw w-e draw w-t2 t5-t2x2 draw w-t1 t4-t1 draw w-t9 t2-t9x4 draw w-t18 t1-t18x5 draw w-f t7-f draw w-f t9-f t9-f t9-f t9-f t9-f t9-f t9-f t9-f t9-f t9-f draw w-f draw w-t10 draw w-f t18-f t18-f t18-f t18-f t18-f t18-f t18-f draw w-f t10-f t10-f t10-f t10-f draw w-f t8-f t8-f t8-f draw w-f t15-f t15-f t15-f t15-f t15-f t15-f t15-f',0,'easy',NULL,NULL);
INSERT INTO "dailies" VALUES(7,'2026-12-26','vineyard','76696e657961726420323032362d31322d323620202020202020202020202020',0,'3D 8S 4S 9D 5D 8H 6H 2C 2S 2D QH TD AH QS 9H TC 7S QC TS KC 6C KS KD 5H 9C QD JH 5C JC AD 7H AS 4H 8C JD 8D 9S 7C TH 3H KH 4C 3S 2H 4D 3C 6D 7D JS AC 6S 5S','t10-f t4-t6 t5-t2 t8-t4 t1-t4 t6-t3 t6-t2 t8-t6 t8-t7 t8-t1 t8-f t2-f t5-t1 t6-t8 t6-t5 t9-t6 t8-t5 t7-t8 t7-t5 t7-t9 t2-t8 t2-t5 t2-f t2-f t8-t5 t8-f t6-t8 t6-t2 t6-t1 t8-t2 t9-t8 t9-t2 t6-t8 t9-t6 t9-t7 t9-f t8-t9 t8-t2 t9-t2 t7-t8 t7-t9 t7-t2 t7-t2 t8-t9 t3-t7 t3-t5 t3-t8 t7-t5 t3-t7 t3-f t5-f t10-f t10-f t8-f t5-f t3-f t10-t8 t10-f t4-t3 t4-t10 t3-t10 t4-t3 t4-f t2-f t4-t7 t4-t1 t5-t4 t5-f t10-f t2-f t3-t1 t5-t3 t5-t2 t3-t2 t5-t3 t10-t1 t5-t10 t3-t10 t9-t3 t5-t3 t9-t7 t3-t9 t3-t7 t2-t3 t2-t10 t3-t10 t2-t3 t9-t7 t2-t9 t2-t6 t9-t6 t2-t9 t2-t8 t3-t6 t2-t3 t2-t9 t2-f t9-t2 t9-t8 t6-t9 t6-f t2-t8 t10-t2 t10-t9 t2-t9 t10-t2 t10-t6 t8-t10 t6-t10 t2-t10 t8-t2 t6-t2 t6-t8 t7-t6 t7-f t2-t8 t2-f t7-t2 t7-f t3-f t1-t3 t1-t6 t3-t6 t1-t3 t1-t2 t3-t2 t1-t3 t1-t7 t3-t7 t1-t3 t1-f t1-t6 t5-t6 t1-t5 t1-f t4-f t6-f t9-f t6-f t9-f t9-f t6-f t6-f t6-f t10-f t10-f t2-f t10-f t2-f t8-f t2-f t5-f t3-f t8-f t7-f t8-f t7-f t8-f t7-f',0,'easy',NULL,NULL);
INSERT INTO "dailies" VALUES(8,'2026-12-26','grandfather-strict','6772616e646661746865722d73747269637420323032362d31322d3236202020',0,'QD QC KC 3C 4C 2C KD 5C 4D JD JS 6H QS 6D 2D 9C TD JC 8C 6C 8S 4S 5D QH 7S 9D KS 7C 6S 4H AC 8H AH 9S TC 2S 3S TS 9H 2H 3H AD 7H 3D 5H 8D KH 7D AS 5S TH JH','t1-t7 t10-t7 t11-t13 t17-t7 t18-t2 t19-t16 t2-t3x2 t4-t5 t5-t8x2 t6-t8 t8-t20x4 draw w-e draw w-e draw w-t14 t9-t14 draw w-e draw w-t1 draw w-t7 draw w-e t13-t5x2 draw w-t16 t20-t16x5 draw w-t1 draw w-e draw w-f t16-f t16-f t16-f t16-f t16-f t16-f t16-f t16-f draw w-e draw w-f draw w-e t1-t9x3 draw w-f t3-f t3-f t3-f draw w-e draw w-t2 t1-t2 draw w-t5 t9-t5x4 draw w-e t8-t1 draw w-f draw w-f t6-f draw w-f t15-f draw w-t1 t12-t1 draw w-f t14-f t14-f t14-f draw w-f t1-f t1-f t1-f t1-f draw w-t7 draw w-e t4-t1 draw w-f t7-f t7-f t7-f t7-f t7-f t7-f draw w-f t2-f t2-f t2-f draw w-f t5-f t5-f t5-f t5-f t5-f t5-f t5-f t5-f draw w-f draw w-f t1-f t1-f',0,'easy',NULL,NULL);
INSERT INTO "dailies" VALUES(9,'2026-12-26','grandfather','6772616e6466617468657220323032362d31322d323620202020202020202020',0,'QD QC KC 3C 4C 2C KD 5C 4D JD JS 6H QS 6D 2D 9C TD JC 8C 6C 8S 4S 5D QH 7S 9D KS 7C 6S 4H AC 8H AH 9S TC 2S 3S TS 9H 2H 3H AD 7H 3D 5H 8D KH 7D AS 5S TH JH','t1-t7 t10-t7 t11-t13 t17-t7 t18-t2 t19-t16 t2-t3x2 t4-t5 t5-t8x2 t6-t8 t8-t20x4 draw w-e draw w-e draw w-t14 t9-t14 draw w-e draw w-t1 draw w-t7 draw w-e t13-t5x2 draw w-t16 t20-t16x5 draw w-t1 draw w-e draw w-f t16-f t16-f t16-f t16-f t16-f t16-f t16-f t16-f draw w-e draw w-f draw w-e t1-t9x3 draw w-f t3-f t3-f t3-f draw w-e draw w-t2 t1-t2 draw w-t5 t9-t5x4 draw w-e t8-t1 draw w-f draw w-f t6-f draw w-f t15-f draw w-t1 t12-t1 draw w-f t14-f t14-f t14-f draw w-f t1-f t1-f t1-f t1-f draw w-t7 draw w-e t4-t1 draw w-f t7-f t7-f t7-f t7-f t7-f t7-f draw w-f t2-f t2-f t2-f draw w-f t5-f t5-f t5-f t5-f t5-f t5-f t5-f t5-f draw w-f draw w-f t1-f t1-f',0,'easy',NULL,NULL);
INSERT INTO "dailies" VALUES(10,'2026-12-27','vineyard','76696e657961726420323032362d31322d323720202020202020202020202020',0,'6H 2H TC JC 3S TS KD KC 9H 3H 7H 3C 4H AS TD 2D 8S QH JS 6D 5H 7C 8C 2S 9S 9D 4D QC 8H 9C 2C AD JH QS 4C KS 6C JD 7D AH 5S QD TH KH 7S AC 8D 5D 4S 3D 6S 5C','t6-f t8-t1 t10-t9 t10-f t5-t7 t5-t1 t10-t3 t10-t7 t2-t7 t2-t6 t2-f t10-t1 t4-t10 t4-t10 t4-t1 t4-f t1-f t4-t6 t3-t4 t3-t6 t3-t10 t4-t6 t3-t4 t3-t7 t3-t10 t2-t3 t2-t7 t2-f t1-f t9-t1 t9-t2 t9-t4 t9-t5 t3-t5 t9-t3 t9-t10 t4-t9 t4-t10 t7-t4 t7-f t9-t10 t5-t9 t5-t6 t9-t6 t5-t9 t5-t3 t5-f t2-f t8-t5 t8-t2 t9-t3 t5-t2 t7-t9 t7-t6 t7-t5 t7-t3 t7-t10 t7-t9 t4-t9 t7-t4 t5-t3 t2-t5 t2-t7 t5-t7 t1-t2 t1-t5 t2-t5 t1-t10 t1-t2 t1-f t1-f t1-f t9-f t2-f t3-f t4-f t1-t2 t1-f t2-f t5-t4 t5-f t9-t1 t9-f t10-t2 t10-f t6-t5 t6-f t6-f t10-t9 t10-f t6-f t10-f t6-f t10-f t6-f t10-f t8-f t7-t10 t7-f t8-f t10-t8 t10-t7 t10-f t6-t10 t8-t7 t6-t8 t10-t8 t6-t10 t6-f t4-f t1-f t2-f t5-f t9-f t3-f t10-f t3-f t6-f t3-f t3-f t7-f t7-f t8-f t7-f t8-f',0,'easy',NULL,NULL);
INSERT INTO "dailies" VALUES(11,'2026-12-27','grandfather-strict','6772616e646661746865722d73747269637420323032362d31322d3237202020',0,'KC 2D QC 7H 6S 8H TH 4D 7D JH 9D JS QS 8S 9C QD TC QH TS 5D 6H KS 7C AD 4H AS JD 8D AC 6D 3D KH 6C TD 2S 3C 9H KD 7S 3S 9S 2C 3H 4C AH 2H JC 5H 8C 4S 5S 5C','t10-t18 t12-t13 t15-t17 t19-t13 t3-t1 t4-t6 t7-t18 t8-t20 draw w-t6 draw w-e t13-t3x3 draw w-e draw w-f t2-f draw w-e draw w-f draw w-t16 draw w-t11 t9-t11 draw w-f draw w-t11 t20-t11x2 draw w-f t11-f t11-f t11-f t11-f t11-f t11-f draw w-e t18-t7x3 draw w-t4 draw w-f t16-f t16-f draw w-f draw w-e draw w-t7 t6-t7x3 draw w-f draw w-t14 t5-t14 draw w-f draw w-t3 t14-t3x3 draw w-f t8-f draw w-t2 draw w-f draw w-f draw w-f t2-f t2-f draw w-t1 t17-t1x2 draw w-f t7-f t7-f t7-f t7-f t7-f t7-f t7-f t7-f draw w-t1 t4-t1x2 draw w-f draw w-f t3-f t3-f t3-f t3-f t3-f t3-f t3-f t3-f draw w-f t1-f t1-f t1-f t1-f t1-f t1-f t1-f t1-f',0,'easy',NULL,NULL);
INSERT INTO "dailies" VALUES(12,'2026-12-27','grandfather','6772616e6466617468657220323032362d31322d323720202020202020202020',0,'KC 2D QC 7H 6S 8H TH 4D 7D JH 9D JS QS 8S 9C QD TC QH TS 5D 6H KS 7C AD 4H AS JD 8D AC 6D 3D KH 6C TD 2S 3C 9H KD 7S 3S 9S 2C 3H 4C AH 2H JC 5H 8C 4S 5S 5C','t10-t18 t12-t13 t15-t17 t19-t13 t3-t1 t4-t6 t7-t18 t8-t20 draw w-t6 draw w-e t13-t3x3 draw w-e draw w-f t2-f draw w-e draw w-f draw w-t16 draw w-t11 t9-t11 draw w-f draw w-t11 t20-t11x2 draw w-f t11-f t11-f t11-f t11-f t11-f t11-f draw w-e t18-t7x3 draw w-t4 draw w-f t16-f t16-f draw w-f draw w-e draw w-t7 t6-t7x3 draw w-f draw w-t14 t5-t14 draw w-f draw w-t3 t14-t3x3 draw w-f t8-f draw w-t2 draw w-f draw w-f draw w-f t2-f t2-f draw w-t1 t17-t1x2 draw w-f t7-f t7-f t7-f t7-f t7-f t7-f t7-f t7-f draw w-t1 t4-t1x2 draw w-f draw w-f t3-f t3-f t3-f t3-f t3-f t3-f t3-f t3-f draw w-f t1-f t1-f t1-f t1-f t1-f t1-f t1-f t1-f',0,'easy',NULL,NULL);
CREATE TABLE days (
	date TEXT NOT NULL,
	opens_ms BIGINT NOT NULL,
	ends_ms BIGINT NOT NULL,
	closes_ms BIGINT NOT NULL,
	undo BOOLEAN NOT NULL,
	closed BOOLEAN NOT NULL,
	annulled BOOLEAN NOT NULL, closed_ms BIGINT, rest_weekdays TEXT DEFAULT '' NOT NULL, recounted_through BIGINT,
	CONSTRAINT pk_days PRIMARY KEY (date)
);
INSERT INTO "days" VALUES('2026-12-25',1798156800000,1798243200000,1798246800000,1,1,0,1798286496000,'',NULL);
INSERT INTO "days" VALUES('2026-12-26',1798243200000,1798329600000,1798333200000,1,0,1,NULL,'',NULL);
CREATE TABLE events (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	subject TEXT NOT NULL
, stamp INTEGER);
INSERT INTO "events" VALUES(1,'days',1644457226);
INSERT INTO "events" VALUES(2,'boards',392856502);
INSERT INTO "events" VALUES(3,'days',392856502);
INSERT INTO "events" VALUES(4,'player:1',664681254);
INSERT INTO "events" VALUES(5,'players',664681254);
INSERT INTO "events" VALUES(6,'organiser-log',664681254);
INSERT INTO "events" VALUES(7,'players',945852044);
INSERT INTO "events" VALUES(8,'player:2',945852044);
INSERT INTO "events" VALUES(9,'organiser-log',945852044);
INSERT INTO "events" VALUES(10,'player:3',1456969009);
INSERT INTO "events" VALUES(11,'players',1456969009);
INSERT INTO "events" VALUES(12,'organiser-log',1456969009);
INSERT INTO "events" VALUES(13,'player:1',751562622);
INSERT INTO "events" VALUES(14,'clubs',751562622);
INSERT INTO "events" VALUES(15,'clubs',700903680);
INSERT INTO "events" VALUES(16,'player:2',700903680);
INSERT INTO "events" VALUES(17,'boards',700903680);
INSERT INTO "events" VALUES(18,'club:1',700903680);
INSERT INTO "events" VALUES(19,'board:vineyard',1933118413);
INSERT INTO "events" VALUES(20,'games-of:1',1933118413);
INSERT INTO "events" VALUES(21,'games-of:1',766452439);
INSERT INTO "events" VALUES(22,'evidence-due',766452439);
INSERT INTO "events" VALUES(23,'board:vineyard',766452439);
INSERT INTO "events" VALUES(24,'board:vineyard',562750292);
INSERT INTO "events" VALUES(25,'games-of:2',562750292);
INSERT INTO "events" VALUES(26,'board:vineyard',1626816123);
INSERT INTO "events" VALUES(27,'games-of:2',1626816123);
INSERT INTO "events" VALUES(28,'board:vineyard',901080147);
INSERT INTO "events" VALUES(29,'games-of:3',901080147);
INSERT INTO "events" VALUES(30,'board:vineyard',1849795320);
INSERT INTO "events" VALUES(31,'games-of:3',1849795320);
INSERT INTO "events" VALUES(32,'games-of:1',2133302361);
INSERT INTO "events" VALUES(33,'board:grandfather-strict',2133302361);
INSERT INTO "events" VALUES(34,'games-of:1',1629333551);
INSERT INTO "events" VALUES(35,'board:grandfather-strict',1629333551);
INSERT INTO "events" VALUES(36,'board:grandfather',1458891849);
INSERT INTO "events" VALUES(37,'games-of:2',1458891849);
INSERT INTO "events" VALUES(38,'games-of:1',137970625);
INSERT INTO "events" VALUES(39,'board:grandfather',137970625);
INSERT INTO "events" VALUES(40,'games-of:1',212656530);
INSERT INTO "events" VALUES(41,'board:grandfather',212656530);
INSERT INTO "events" VALUES(42,'games-of:1',654387037);
INSERT INTO "events" VALUES(43,'games',654387037);
INSERT INTO "events" VALUES(44,'board:grandfather',654387037);
INSERT INTO "events" VALUES(45,'organiser-log',654387037);
INSERT INTO "events" VALUES(46,'player:4',2101274653);
INSERT INTO "events" VALUES(47,'players',2101274653);
INSERT INTO "events" VALUES(48,'organiser-log',2101274653);
INSERT INTO "events" VALUES(49,'board:vineyard',1568128855);
INSERT INTO "events" VALUES(50,'games-of:4',1568128855);
INSERT INTO "events" VALUES(51,'games-of:4',481901127);
INSERT INTO "events" VALUES(52,'board:vineyard',481901127);
INSERT INTO "events" VALUES(53,'player:4',564664615);
INSERT INTO "events" VALUES(54,'players',564664615);
INSERT INTO "events" VALUES(55,'boards',564664615);
INSERT INTO "events" VALUES(56,'organiser-log',564664615);
INSERT INTO "events" VALUES(57,'days',785563742);
INSERT INTO "events" VALUES(58,'late-result',1345578452);
INSERT INTO "events" VALUES(59,'games-of:2',1345578452);
INSERT INTO "events" VALUES(60,'board:grandfather',1345578452);
INSERT INTO "events" VALUES(61,'boards',1269765395);
INSERT INTO "events" VALUES(62,'days',1269765395);
INSERT INTO "events" VALUES(63,'days',1492187483);
INSERT INTO "events" VALUES(64,'board:vineyard',1237451739);
INSERT INTO "events" VALUES(65,'games-of:2',1237451739);
INSERT INTO "events" VALUES(66,'board:vineyard',1289807055);
INSERT INTO "events" VALUES(67,'games-of:2',1289807055);
INSERT INTO "events" VALUES(68,'games',1798240597);
INSERT INTO "events" VALUES(69,'organiser-log',1798240597);
INSERT INTO "events" VALUES(70,'boards',1798240597);
INSERT INTO "events" VALUES(71,'days',1798240597);
INSERT INTO "events" VALUES(72,'games-of:1',72202628);
INSERT INTO "events" VALUES(73,'board:grandfather',72202628);
INSERT INTO "events" VALUES(74,'player:1',1969957216);
INSERT INTO "events" VALUES(75,'game:10',1969957216);
INSERT INTO "events" VALUES(76,'room-joined',1332362924);
INSERT INTO "events" VALUES(77,'lobby:QMWMGQ',1332362924);
INSERT INTO "events" VALUES(78,'rooms-of:1',1332362924);
INSERT INTO "events" VALUES(79,'room:QMWMGQ',1332362924);
INSERT INTO "events" VALUES(80,'room-joined',887072580);
INSERT INTO "events" VALUES(81,'lobby:QMWMGQ',887072580);
INSERT INTO "events" VALUES(82,'rooms-of:2',887072580);
INSERT INTO "events" VALUES(83,'room:QMWMGQ',887072580);
INSERT INTO "events" VALUES(84,'games-of:1',2122689334);
INSERT INTO "events" VALUES(85,'lobby:QMWMGQ',2122689334);
INSERT INTO "events" VALUES(86,'games-of:2',2122689334);
INSERT INTO "events" VALUES(87,'room:QMWMGQ',2122689334);
INSERT INTO "events" VALUES(88,'rooms-of:2',1698229898);
INSERT INTO "events" VALUES(89,'games-of:2',1698229898);
INSERT INTO "events" VALUES(90,'organiser-log',1828671711);
CREATE TABLE evidence (
	game_id INTEGER NOT NULL,
	due_ms BIGINT,
	failures INTEGER DEFAULT '0' NOT NULL,
	findings TEXT,
	flag TEXT,
	reason TEXT,
	spoiler TEXT,
	CONSTRAINT pk_evidence PRIMARY KEY (game_id),
	CONSTRAINT fk_evidence_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "evidence" VALUES(1,NULL,0,NULL,NULL,NULL,NULL);
CREATE TABLE first_answers (
	hash TEXT NOT NULL,
	made_ms BIGINT NOT NULL,
	reply TEXT NOT NULL,
	CONSTRAINT pk_first_answers PRIMARY KEY (hash)
);
CREATE TABLE former_names (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	player_id INTEGER NOT NULL,
	name_key TEXT NOT NULL,
	chosen_ms BIGINT,
	CONSTRAINT fk_former_names_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE TABLE games (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	player_id INTEGER NOT NULL,
	variant TEXT NOT NULL,
	cards TEXT NOT NULL,
	undo TEXT NOT NULL,
	ranked BOOLEAN NOT NULL,
	assisted BOOLEAN NOT NULL,
	par INTEGER,
	daily_id INTEGER,
	number INTEGER,
	race_id INTEGER,
	key_hash TEXT,
	started_ms BIGINT NOT NULL,
	closes_ms BIGINT,
	status TEXT,
	moves INTEGER,
	home INTEGER,
	time_ms BIGINT, contest TEXT DEFAULT 'practice' NOT NULL, deal_from TEXT DEFAULT 'practice' NOT NULL, set_aside TEXT, set_aside_ms BIGINT, tournament_deal_id BIGINT, voided BOOLEAN,
	CONSTRAINT fk_games_daily_id FOREIGN KEY(daily_id) REFERENCES dailies (id),
	CONSTRAINT fk_games_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE,
	CONSTRAINT fk_games_race_id FOREIGN KEY(race_id) REFERENCES races (id)
);
INSERT INTO "games" VALUES(1,1,'vineyard','KC 2D QC 7H 6S 8H TH 4D 7D JH 9D JS QS 8S 9C QD TC QH TS 5D 6H KS 7C AD 4H AS JD 8D AC 6D 3D KH 6C TD 2S 3C 9H KD 7S 3S 9S 2C 3H 4C AH 2H JC 5H 8C 4S 5S 5C','not-past-a-draw',1,0,93,4,NULL,NULL,NULL,1798200000000,1798246800000,'won',93,52,90000,'daily','daily',NULL,NULL,NULL,NULL);
INSERT INTO "games" VALUES(2,2,'vineyard','KC 2D QC 7H 6S 8H TH 4D 7D JH 9D JS QS 8S 9C QD TC QH TS 5D 6H KS 7C AD 4H AS JD 8D AC 6D 3D KH 6C TD 2S 3C 9H KD 7S 3S 9S 2C 3H 4C AH 2H JC 5H 8C 4S 5S 5C','not-past-a-draw',1,0,93,4,NULL,NULL,NULL,1798200090000,1798246800000,'lost',9,5,0,'daily','daily',NULL,NULL,NULL,NULL);
INSERT INTO "games" VALUES(3,3,'vineyard','KC 2D QC 7H 6S 8H TH 4D 7D JH 9D JS QS 8S 9C QD TC QH TS 5D 6H KS 7C AD 4H AS JD 8D AC 6D 3D KH 6C TD 2S 3C 9H KD 7S 3S 9S 2C 3H 4C AH 2H JC 5H 8C 4S 5S 5C','not-past-a-draw',1,0,93,4,NULL,NULL,NULL,1798200090000,1798246800000,'lost',4,2,0,'daily','daily',NULL,NULL,NULL,NULL);
INSERT INTO "games" VALUES(4,1,'grandfather-strict','JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C 4C 5C TS QH 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H','not-past-a-draw',1,0,119,5,NULL,NULL,NULL,1798200090000,1798246800000,'lost',5,2,0,'daily','daily',NULL,NULL,NULL,NULL);
INSERT INTO "games" VALUES(5,2,'grandfather','JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C 4C 5C TS QH 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H','not-past-a-draw',1,0,119,6,NULL,NULL,NULL,1798200090000,1798246800000,'lost',3,1,46710000,'daily','daily',NULL,NULL,NULL,NULL);
INSERT INTO "games" VALUES(6,1,'grandfather','JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C 4C 5C TS QH 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H','not-past-a-draw',1,0,119,6,NULL,NULL,NULL,1798200096000,1798246800000,'lost',6,2,0,'daily','daily',NULL,NULL,NULL,1);
INSERT INTO "games" VALUES(7,4,'vineyard','KC 2D QC 7H 6S 8H TH 4D 7D JH 9D JS QS 8S 9C QD TC QH TS 5D 6H KS 7C AD 4H AS JD 8D AC 6D 3D KH 6C TD 2S 3C 9H KD 7S 3S 9S 2C 3H 4C AH 2H JC 5H 8C 4S 5S 5C','not-past-a-draw',1,0,93,4,NULL,NULL,NULL,1798200096000,1798246800000,'lost',2,2,0,'daily','daily',NULL,NULL,NULL,NULL);
INSERT INTO "games" VALUES(8,2,'vineyard','3D 8S 4S 9D 5D 8H 6H 2C 2S 2D QH TD AH QS 9H TC 7S QC TS KC 6C KS KD 5H 9C QD JH 5C JC AD 7H AS 4H 8C JD 8D 9S 7C TH 3H KH 4C 3S 2H 4D 3C 6D 7D JS AC 6S 5S','not-past-a-draw',1,0,159,7,NULL,NULL,NULL,1798286496000,1798333200000,'lost',3,1,0,'daily','daily',NULL,NULL,NULL,NULL);
INSERT INTO "games" VALUES(9,1,'grandfather','QD QC KC 3C 4C 2C KD 5C 4D JD JS 6H QS 6D 2D 9C TD JC 8C 6C 8S 4S 5D QH 7S 9D KS 7C 6S 4H AC 8H AH 9S TC 2S 3S TS 9H 2H 3H AD 7H 3D 5H 8D KH 7D AS 5S TH JH','not-past-a-draw',1,0,123,9,NULL,NULL,NULL,1798286496000,1798333200000,NULL,NULL,NULL,NULL,'daily','daily',NULL,NULL,NULL,NULL);
INSERT INTO "games" VALUES(10,1,'grandfather','JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C 4C 5C TS QH 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H','free',0,1,93,NULL,1,NULL,NULL,1798286502000,NULL,NULL,NULL,NULL,NULL,'practice','practice',NULL,NULL,NULL,NULL);
INSERT INTO "games" VALUES(11,1,'vineyard','KC 2D QC 7H 6S 8H TH 4D 7D JH 9D JS QS 8S 9C QD TC QH TS 5D 6H KS 7C AD 4H AS JD 8D AC 6D 3D KH 6C TD 2S 3C 9H KD 7S 3S 9S 2C 3H 4C AH 2H JC 5H 8C 4S 5S 5C','free',0,0,71,NULL,3,NULL,NULL,1798286502000,NULL,'lost',5,2,0,'practice','practice',NULL,NULL,NULL,NULL);
INSERT INTO "games" VALUES(12,1,'vineyard','KC 2D QC 7H 6S 8H TH 4D 7D JH 9D JS QS 8S 9C QD TC QH TS 5D 6H KS 7C AD 4H AS JD 8D AC 6D 3D KH 6C TD 2S 3C 9H KD 7S 3S 9S 2C 3H 4C AH 2H JC 5H 8C 4S 5S 5C','free',0,0,93,4,NULL,NULL,NULL,1798286502000,NULL,NULL,NULL,NULL,NULL,'practice','daily',NULL,NULL,NULL,NULL);
INSERT INTO "games" VALUES(13,1,'grandfather','8H 7D 5D 5C JC TH TC QS 6C 2S AH TD QD 3S JH AD KC JS 4S QH 8S 4H 5H AS 9C 5S AC 3C JD 3H 6H TS 6D KS 8C 9S 6S 2H 9D 9H 2D 3D 7C KH 2C QC 7S KD 7H 8D 4D 4C','not-past-a-draw',0,0,NULL,NULL,NULL,1,NULL,1798286511000,1798287411000,NULL,NULL,NULL,NULL,'race','race',NULL,NULL,NULL,NULL);
INSERT INTO "games" VALUES(14,2,'grandfather','8H 7D 5D 5C JC TH TC QS 6C 2S AH TD QD 3S JH AD KC JS 4S QH 8S 4H 5H AS 9C 5S AC 3C JD 3H 6H TS 6D KS 8C 9S 6S 2H 9D 9H 2D 3D 7C KH 2C QC 7S KD 7H 8D 4D 4C','not-past-a-draw',0,0,NULL,NULL,NULL,1,NULL,1798286511000,1798287411000,'lost',4,0,16000,'race','race',NULL,NULL,NULL,NULL);
CREATE TABLE gone_entrants (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	tournament_id INTEGER NOT NULL,
	bot BOOLEAN NOT NULL,
	points INTEGER NOT NULL,
	played INTEGER NOT NULL,
	moves INTEGER NOT NULL,
	time_ms BIGINT NOT NULL,
	finished INTEGER NOT NULL,
	CONSTRAINT fk_gone_entrants_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id) ON DELETE CASCADE
);
CREATE TABLE held_names (
	hash TEXT NOT NULL,
	until_ms BIGINT NOT NULL,
	CONSTRAINT pk_held_names PRIMARY KEY (hash)
);
CREATE TABLE invitations (
	code TEXT NOT NULL,
	note TEXT NOT NULL,
	uses_left INTEGER NOT NULL,
	created_ms BIGINT NOT NULL,
	expires_ms BIGINT,
	CONSTRAINT pk_invitations PRIMARY KEY (code)
);
INSERT INTO "invitations" VALUES('46BY5DM4KFWP','for the test',2,1798606347405,NULL);
CREATE TABLE last_backup (
	made_ms BIGINT NOT NULL,
	CONSTRAINT pk_last_backup PRIMARY KEY (made_ms)
);
CREATE TABLE link_codes (
	hash TEXT NOT NULL,
	player_id INTEGER NOT NULL,
	expires_ms BIGINT NOT NULL, no_console BOOLEAN,
	CONSTRAINT pk_link_codes PRIMARY KEY (hash),
	CONSTRAINT fk_link_codes_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE,
	CONSTRAINT uq_link_codes_player_id UNIQUE (player_id)
);
CREATE TABLE moves (
	game_id INTEGER NOT NULL,
	version INTEGER NOT NULL,
	entry TEXT NOT NULL,
	at_ms BIGINT NOT NULL, seal INTEGER, progress INTEGER,
	CONSTRAINT pk_moves PRIMARY KEY (game_id, version),
	CONSTRAINT fk_moves_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "moves" VALUES(1,0,'t5-f',90000,514706648,216);
INSERT INTO "moves" VALUES(1,1,'t6-f',90000,2079846114,432);
INSERT INTO "moves" VALUES(1,2,'t3-t4',90000,1785207925,644);
INSERT INTO "moves" VALUES(1,3,'t10-t8',90000,1542595031,856);
INSERT INTO "moves" VALUES(1,4,'t5-t4',90000,463694918,1068);
INSERT INTO "moves" VALUES(1,5,'t6-t5',90000,1712223996,1280);
INSERT INTO "moves" VALUES(1,6,'t6-f',90000,1201322857,1496);
INSERT INTO "moves" VALUES(1,7,'t4-f',90000,246621378,1712);
INSERT INTO "moves" VALUES(1,8,'t10-f',90000,1198111697,1928);
INSERT INTO "moves" VALUES(1,9,'t2-t10',90000,372920480,2140);
INSERT INTO "moves" VALUES(1,10,'t8-f',90000,456171232,2356);
INSERT INTO "moves" VALUES(1,11,'t1-f',90000,278581807,2572);
INSERT INTO "moves" VALUES(1,12,'t4-f',90000,46471131,2788);
INSERT INTO "moves" VALUES(1,13,'t8-t3',90000,759201356,3000);
INSERT INTO "moves" VALUES(1,14,'t4-t3',90000,930898811,3212);
INSERT INTO "moves" VALUES(1,15,'t7-t6',90000,2039297505,3424);
INSERT INTO "moves" VALUES(1,16,'t9-t7',90000,1098475239,3636);
INSERT INTO "moves" VALUES(1,17,'t4-t6',90000,935247031,3848);
INSERT INTO "moves" VALUES(1,18,'t4-f',90000,1822059639,4064);
INSERT INTO "moves" VALUES(1,19,'t1-t6',90000,894812135,4276);
INSERT INTO "moves" VALUES(1,20,'t1-t3',90000,1364348271,4488);
INSERT INTO "moves" VALUES(1,21,'t2-t3',90000,1791000536,4700);
INSERT INTO "moves" VALUES(1,22,'t1-t9',90000,574643872,4912);
INSERT INTO "moves" VALUES(1,23,'t4-t1',90000,335321976,5124);
INSERT INTO "moves" VALUES(1,24,'t4-t1',90000,1643360530,5336);
INSERT INTO "moves" VALUES(1,25,'t5-t4',90000,595418631,5548);
INSERT INTO "moves" VALUES(1,26,'t5-t10',90000,283940889,5760);
INSERT INTO "moves" VALUES(1,27,'t4-t10',90000,1372852785,5972);
INSERT INTO "moves" VALUES(1,28,'t5-t4',90000,411491246,6184);
INSERT INTO "moves" VALUES(1,29,'t5-f',90000,832520786,6400);
INSERT INTO "moves" VALUES(1,30,'t9-t5',90000,704274233,6612);
INSERT INTO "moves" VALUES(1,31,'t9-f',90000,746252215,6828);
INSERT INTO "moves" VALUES(1,32,'t9-f',90000,559474131,7044);
INSERT INTO "moves" VALUES(1,33,'t3-f',90000,1108143778,7260);
INSERT INTO "moves" VALUES(1,34,'t10-f',90000,1432714202,7476);
INSERT INTO "moves" VALUES(1,35,'t10-f',90000,1423750523,7692);
INSERT INTO "moves" VALUES(1,36,'t1-t7',90000,1064753642,7904);
INSERT INTO "moves" VALUES(1,37,'t1-f',90000,282240348,8120);
INSERT INTO "moves" VALUES(1,38,'t6-f',90000,299202335,8336);
INSERT INTO "moves" VALUES(1,39,'t9-f',90000,627278078,8552);
INSERT INTO "moves" VALUES(1,40,'t4-t6',90000,964353957,8764);
INSERT INTO "moves" VALUES(1,41,'t3-t4',90000,1670292156,8976);
INSERT INTO "moves" VALUES(1,42,'t3-f',90000,455921815,9192);
INSERT INTO "moves" VALUES(1,43,'t10-f',90000,2137285443,9408);
INSERT INTO "moves" VALUES(1,44,'t3-f',90000,1708420408,9624);
INSERT INTO "moves" VALUES(1,45,'t3-f',90000,1255354477,9840);
INSERT INTO "moves" VALUES(1,46,'t3-f',90000,922016128,10056);
INSERT INTO "moves" VALUES(1,47,'t5-f',90000,858347658,10272);
INSERT INTO "moves" VALUES(1,48,'t7-f',90000,2065388266,10488);
INSERT INTO "moves" VALUES(1,49,'t7-f',90000,1490927084,10704);
INSERT INTO "moves" VALUES(1,50,'t6-f',90000,1628249632,10920);
INSERT INTO "moves" VALUES(1,51,'t2-t5',90000,941550151,11132);
INSERT INTO "moves" VALUES(1,52,'t3-t8',90000,689709062,11344);
INSERT INTO "moves" VALUES(1,53,'t3-t5',90000,2073285726,11556);
INSERT INTO "moves" VALUES(1,54,'t7-t3',90000,2115076269,11768);
INSERT INTO "moves" VALUES(1,55,'t7-t8',90000,1040109814,11980);
INSERT INTO "moves" VALUES(1,56,'t7-t8',90000,1088072405,12192);
INSERT INTO "moves" VALUES(1,57,'t3-t8',90000,1754186025,12404);
INSERT INTO "moves" VALUES(1,58,'t2-t3',90000,283875932,12616);
INSERT INTO "moves" VALUES(1,59,'t2-f',90000,930083028,12832);
INSERT INTO "moves" VALUES(1,60,'t2-f',90000,539478226,13048);
INSERT INTO "moves" VALUES(1,61,'t4-f',90000,281681758,13264);
INSERT INTO "moves" VALUES(1,62,'t1-t2',90000,1750409651,13476);
INSERT INTO "moves" VALUES(1,63,'t8-t4',90000,757550019,13688);
INSERT INTO "moves" VALUES(1,64,'t8-f',90000,1823936420,13904);
INSERT INTO "moves" VALUES(1,65,'t8-t5',90000,101132544,14116);
INSERT INTO "moves" VALUES(1,66,'t8-f',90000,2049215712,14332);
INSERT INTO "moves" VALUES(1,67,'t3-f',90000,413661124,14548);
INSERT INTO "moves" VALUES(1,68,'t6-t3',90000,36613505,14760);
INSERT INTO "moves" VALUES(1,69,'t6-f',90000,4757530,14976);
INSERT INTO "moves" VALUES(1,70,'t6-t1',90000,419816708,15188);
INSERT INTO "moves" VALUES(1,71,'t6-f',90000,1481848558,15404);
INSERT INTO "moves" VALUES(1,72,'t4-f',90000,14697313,15620);
INSERT INTO "moves" VALUES(1,73,'t7-f',90000,1342100819,15836);
INSERT INTO "moves" VALUES(1,74,'t8-t6',90000,1829858340,16048);
INSERT INTO "moves" VALUES(1,75,'t8-t4',90000,765190522,16260);
INSERT INTO "moves" VALUES(1,76,'t8-t7',90000,811171551,16472);
INSERT INTO "moves" VALUES(1,77,'t8-f',90000,107149401,16688);
INSERT INTO "moves" VALUES(1,78,'t10-t8',90000,1488476069,16900);
INSERT INTO "moves" VALUES(1,79,'t10-f',90000,1967459021,17116);
INSERT INTO "moves" VALUES(1,80,'t8-f',90000,1330335619,17332);
INSERT INTO "moves" VALUES(1,81,'t9-f',90000,463253933,17548);
INSERT INTO "moves" VALUES(1,82,'t4-f',90000,1317823004,17764);
INSERT INTO "moves" VALUES(1,83,'t2-f',90000,834865938,17980);
INSERT INTO "moves" VALUES(1,84,'t3-f',90000,545511902,18196);
INSERT INTO "moves" VALUES(1,85,'t10-f',90000,957997972,18412);
INSERT INTO "moves" VALUES(1,86,'t7-f',90000,1027980378,18628);
INSERT INTO "moves" VALUES(1,87,'t5-f',90000,1590709965,18844);
INSERT INTO "moves" VALUES(1,88,'t5-f',90000,277511891,19060);
INSERT INTO "moves" VALUES(1,89,'t5-f',90000,1427595942,19276);
INSERT INTO "moves" VALUES(1,90,'t1-f',90000,1503297928,19492);
INSERT INTO "moves" VALUES(1,91,'t1-f',90000,893951313,19708);
INSERT INTO "moves" VALUES(1,92,'t6-f',90000,158182717,19926);
INSERT INTO "moves" VALUES(2,0,'t5-f',0,514706648,216);
INSERT INTO "moves" VALUES(2,1,'t6-f',0,2079846114,432);
INSERT INTO "moves" VALUES(2,2,'t3-t4',0,1785207925,644);
INSERT INTO "moves" VALUES(2,3,'t10-t8',0,1542595031,856);
INSERT INTO "moves" VALUES(2,4,'t5-t4',0,463694918,1068);
INSERT INTO "moves" VALUES(2,5,'t6-t5',0,1712223996,1280);
INSERT INTO "moves" VALUES(2,6,'t6-f',0,1201322857,1496);
INSERT INTO "moves" VALUES(2,7,'t4-f',0,246621378,1712);
INSERT INTO "moves" VALUES(2,8,'t10-f',0,1198111697,1928);
INSERT INTO "moves" VALUES(2,9,'resigned',0,1347282101,1931);
INSERT INTO "moves" VALUES(3,0,'t5-f',0,514706648,216);
INSERT INTO "moves" VALUES(3,1,'t6-f',0,2079846114,432);
INSERT INTO "moves" VALUES(3,2,'t3-t4',0,1785207925,644);
INSERT INTO "moves" VALUES(3,3,'t10-t8',0,1542595031,856);
INSERT INTO "moves" VALUES(3,4,'resigned',0,254498883,859);
INSERT INTO "moves" VALUES(4,0,'t13-f',0,2108867,216);
INSERT INTO "moves" VALUES(4,1,'t2-f',0,669316946,432);
INSERT INTO "moves" VALUES(4,2,'t1-t20',0,678694731,644);
INSERT INTO "moves" VALUES(4,3,'t14-t10',0,560346097,856);
INSERT INTO "moves" VALUES(4,4,'t20-t9x2',0,662639138,1068);
INSERT INTO "moves" VALUES(4,5,'resigned',0,1059583850,1071);
INSERT INTO "moves" VALUES(5,0,'t1-t20',2000,2068561009,212);
INSERT INTO "moves" VALUES(5,1,'t4-t14',4000,308402086,424);
INSERT INTO "moves" VALUES(5,2,'t13-f',6000,1429524815,640);
INSERT INTO "moves" VALUES(5,3,'timeout',46710000,1108500062,643);
INSERT INTO "moves" VALUES(6,0,'t13-f',0,22911427,216);
INSERT INTO "moves" VALUES(6,1,'t2-f',0,136681139,432);
INSERT INTO "moves" VALUES(6,2,'t1-t20',0,752750895,644);
INSERT INTO "moves" VALUES(6,3,'t14-t10',0,1387669644,856);
INSERT INTO "moves" VALUES(6,4,'t20-t9x2',0,1505744999,1068);
INSERT INTO "moves" VALUES(6,5,'t4-t10',0,519844042,1280);
INSERT INTO "moves" VALUES(6,6,'resigned',0,52780426,1283);
INSERT INTO "moves" VALUES(7,0,'t5-f',0,514706648,216);
INSERT INTO "moves" VALUES(7,1,'t6-f',0,2079846114,432);
INSERT INTO "moves" VALUES(7,2,'resigned',0,1767855247,435);
INSERT INTO "moves" VALUES(8,0,'t10-f',0,194258770,216);
INSERT INTO "moves" VALUES(8,1,'t4-t6',0,1738399991,428);
INSERT INTO "moves" VALUES(8,2,'t5-t2',0,1300798198,640);
INSERT INTO "moves" VALUES(8,3,'resigned',0,1570532692,643);
INSERT INTO "moves" VALUES(9,0,'t1-t7',2000,1090884449,212);
INSERT INTO "moves" VALUES(9,1,'t2-t3',4000,810165623,424);
INSERT INTO "moves" VALUES(9,2,'t4-t5',6000,1712926384,636);
INSERT INTO "moves" VALUES(10,0,'draw',0,1293131182,212);
INSERT INTO "moves" VALUES(10,1,'undo',0,1385005784,424);
INSERT INTO "moves" VALUES(10,2,'t13-f',0,1065621168,640);
INSERT INTO "moves" VALUES(10,3,'t2-f',0,173909633,856);
INSERT INTO "moves" VALUES(10,4,'t1-t20',0,1765954322,1068);
INSERT INTO "moves" VALUES(10,5,'draw',0,305743497,1280);
INSERT INTO "moves" VALUES(11,0,'auto',0,458602508,432);
INSERT INTO "moves" VALUES(11,1,'undo',0,792906527,636);
INSERT INTO "moves" VALUES(11,2,'auto',0,446958412,1068);
INSERT INTO "moves" VALUES(11,3,'resigned',0,692587557,1071);
INSERT INTO "moves" VALUES(12,0,'t3-t4',2000,641712925,212);
INSERT INTO "moves" VALUES(12,1,'t4-t10',4000,293675432,424);
INSERT INTO "moves" VALUES(13,0,'t4-t9',2000,435345178,212);
INSERT INTO "moves" VALUES(13,1,'t6-t15',4000,945689547,424);
INSERT INTO "moves" VALUES(13,2,'t7-t5',6000,657277586,636);
INSERT INTO "moves" VALUES(13,3,'t10-t14',8000,863417312,848);
INSERT INTO "moves" VALUES(14,0,'t4-t9',10000,435345178,212);
INSERT INTO "moves" VALUES(14,1,'t6-t15',12000,945689547,424);
INSERT INTO "moves" VALUES(14,2,'t7-t5',14000,657277586,636);
INSERT INTO "moves" VALUES(14,3,'t10-t14',16000,863417312,848);
INSERT INTO "moves" VALUES(14,4,'resigned',16000,1410797424,851);
CREATE TABLE nodes (
	id TEXT NOT NULL,
	name TEXT NOT NULL,
	machine_ms BIGINT NOT NULL,
	trusted_ms BIGINT NOT NULL,
	jump_ms BIGINT NOT NULL,
	jumped_at_ms BIGINT,
	troubles TEXT NOT NULL,
	has_stopped BOOLEAN NOT NULL,
	saved_ms BIGINT NOT NULL, address TEXT,
	CONSTRAINT pk_nodes PRIMARY KEY (id)
);
INSERT INTO "nodes" VALUES('0fd9a03c12d2b5ef','vm, process 7613',1798286527000,1798286527000,0,NULL,'{}',1,0,'http://127.0.0.1:40223');
CREATE TABLE organiser_links (
	hash TEXT NOT NULL,
	expires_ms BIGINT NOT NULL,
	CONSTRAINT pk_organiser_links PRIMARY KEY (hash)
);
CREATE TABLE organiser_log (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	at_ms BIGINT NOT NULL,
	actor_id BIGINT,
	action TEXT NOT NULL,
	player_id BIGINT,
	detail TEXT NOT NULL
);
INSERT INTO "organiser_log" VALUES(1,1798200000000,1,'joined',NULL,'');
INSERT INTO "organiser_log" VALUES(2,1798200000000,2,'joined',NULL,'');
INSERT INTO "organiser_log" VALUES(3,1798200000000,3,'joined',NULL,'');
INSERT INTO "organiser_log" VALUES(4,1798606339440,NULL,'voided a result of',1,'game 6, grandfather, 2026-12-25');
INSERT INTO "organiser_log" VALUES(5,1798200096000,4,'joined',NULL,'');
INSERT INTO "organiser_log" VALUES(6,1798606339570,NULL,'banned',4,'');
INSERT INTO "organiser_log" VALUES(7,1798606339800,NULL,'annulled a day',NULL,'2026-12-26');
INSERT INTO "organiser_log" VALUES(8,1798606347405,NULL,'made an invitation',NULL,'2 players, with no end');
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	webhook_id INTEGER NOT NULL,
	event TEXT NOT NULL,
	about TEXT NOT NULL,
	tries INTEGER NOT NULL,
	due_ms BIGINT NOT NULL,
	node_id TEXT,
	CONSTRAINT fk_outbox_webhook_id FOREIGN KEY(webhook_id) REFERENCES webhooks (id) ON DELETE CASCADE
);
CREATE TABLE players (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	name TEXT NOT NULL,
	name_key TEXT NOT NULL,
	password_hash TEXT,
	bot BOOLEAN NOT NULL,
	banned BOOLEAN NOT NULL,
	joined_ms BIGINT NOT NULL,
	key_hash TEXT, games_started INTEGER DEFAULT '0' NOT NULL, deleted BOOLEAN, reminded BOOLEAN, refuses_challenges BOOLEAN, organiser BOOLEAN, straight_key TEXT, invitation TEXT, password_no_console BOOLEAN,
	CONSTRAINT uq_players_name_key UNIQUE (name_key)
);
INSERT INTO "players" VALUES(1,'Ann','ann','$argon2id$v=19$m=65536,t=3,p=1$Nmlx4si/i3gj1bmfWNkCbw$QA7g6O2ffgAv2fysoksuyT4FBvSqwSVBumcHAmcL7Ug',0,0,1798200000000,NULL,8,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(2,'Zoë 李','zoë 李',NULL,0,0,1798200000000,NULL,4,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(3,'Robo','robo',NULL,1,0,1798200000000,NULL,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES(4,'Mallory','mallory',NULL,0,1,1798200096000,NULL,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE race_places (
	race_id INTEGER NOT NULL,
	player_id INTEGER NOT NULL,
	stopped TEXT,
	rank INTEGER,
	points INTEGER,
	CONSTRAINT pk_race_places PRIMARY KEY (race_id, player_id),
	CONSTRAINT fk_race_places_race_id FOREIGN KEY(race_id) REFERENCES races (id) ON DELETE CASCADE,
	CONSTRAINT fk_race_places_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE TABLE races (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	room_id INTEGER NOT NULL,
	round INTEGER NOT NULL,
	starts_ms BIGINT NOT NULL,
	ends_ms BIGINT NOT NULL,
	winning_game BIGINT, decided_by TEXT,
	CONSTRAINT fk_races_room_id FOREIGN KEY(room_id) REFERENCES rooms (id) ON DELETE CASCADE,
	CONSTRAINT uq_races_room_id_round UNIQUE (room_id, round)
);
INSERT INTO "races" VALUES(1,1,1,1798286511000,1798287411000,NULL,NULL);
CREATE TABLE read_keys (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	secret TEXT NOT NULL,
	club_id INTEGER,
	note TEXT NOT NULL,
	created_ms BIGINT NOT NULL,
	CONSTRAINT fk_read_keys_club_id FOREIGN KEY(club_id) REFERENCES clubs (id) ON DELETE CASCADE,
	CONSTRAINT uq_read_keys_secret UNIQUE (secret)
);
CREATE TABLE results (
	player_id INTEGER NOT NULL,
	variant TEXT NOT NULL,
	period TEXT NOT NULL,
	league TEXT NOT NULL,
	score BIGINT NOT NULL,
	points INTEGER NOT NULL,
	game_id INTEGER NOT NULL,
	voided BOOLEAN NOT NULL,
	flag TEXT,
	CONSTRAINT pk_results PRIMARY KEY (player_id, variant, period),
	CONSTRAINT fk_results_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE,
	CONSTRAINT fk_results_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE,
	CONSTRAINT uq_results_game_id UNIQUE (game_id)
)
 WITHOUT ROWID

;
INSERT INTO "results" VALUES(1,'grandfather','2026-12-25','unlisted',72057808786292742,1,6,1,NULL);
INSERT INTO "results" VALUES(1,'grandfather-strict','2026-12-25','humans',72057808786292741,1,4,0,NULL);
INSERT INTO "results" VALUES(1,'vineyard','2026-12-25','humans',399432048528,100,1,0,NULL);
INSERT INTO "results" VALUES(2,'grandfather','2026-12-25','humans',72057813081260035,0,5,0,NULL);
INSERT INTO "results" VALUES(2,'vineyard','2026-12-25','humans',72057795901390857,3,2,0,NULL);
INSERT INTO "results" VALUES(2,'vineyard','2026-12-26','humans',72057813081260035,0,8,0,NULL);
INSERT INTO "results" VALUES(3,'vineyard','2026-12-25','bots',72057808786292740,1,3,0,NULL);
INSERT INTO "results" VALUES(4,'vineyard','2026-12-25','unlisted',72057808786292738,1,7,0,NULL);
CREATE TABLE reviews (
	game_id INTEGER NOT NULL,
	review TEXT NOT NULL,
	CONSTRAINT pk_reviews PRIMARY KEY (game_id),
	CONSTRAINT fk_reviews_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "reviews" VALUES(11,'{"type":"review","game":11,"verdict":"winnable","par":71,"par_proven":true,"losing_move":null,"notes":[],"complete":true,"withheld":false,"steps":[{"move":1,"verdict":"winnable","cost":null,"unlucky":false,"taken_back":true},{"move":3,"verdict":"winnable","cost":null,"unlucky":false,"taken_back":false},{"move":4,"verdict":"winnable","cost":null,"unlucky":false,"taken_back":false}],"finishing":false,"blind":false,"risks":[],"mistakes":null,"luck":null}');
CREATE TABLE room_members (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	group_id INTEGER NOT NULL,
	player_id INTEGER NOT NULL, seen_ms BIGINT,
	CONSTRAINT fk_room_members_group_id FOREIGN KEY(group_id) REFERENCES rooms (id) ON DELETE CASCADE,
	CONSTRAINT fk_room_members_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE,
	CONSTRAINT uq_room_members_group_id_player_id UNIQUE (group_id, player_id)
);
INSERT INTO "room_members" VALUES(1,1,1,1798286523000);
INSERT INTO "room_members" VALUES(2,1,2,1798286523000);
CREATE TABLE rooms (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	code TEXT NOT NULL,
	variant TEXT NOT NULL,
	minutes INTEGER NOT NULL,
	created_ms BIGINT NOT NULL,
	active_ms BIGINT NOT NULL,
	key_hash TEXT, difficulty TEXT,
	CONSTRAINT uq_rooms_code UNIQUE (code)
);
INSERT INTO "rooms" VALUES(1,'QMWMGQ','grandfather',15,1798286506000,1798286506000,NULL,NULL);
CREATE TABLE secrets (
	name TEXT NOT NULL,
	value TEXT NOT NULL,
	CONSTRAINT pk_secrets PRIMARY KEY (name)
);
INSERT INTO "secrets" VALUES('deals','66f3c70d390f9bb459f7218537e2c940acd67d2c2c53404bc3a20ed1318ac176');
CREATE TABLE standings (
	player_id INTEGER NOT NULL,
	variant TEXT NOT NULL,
	period TEXT NOT NULL,
	league TEXT NOT NULL,
	score BIGINT NOT NULL,
	points INTEGER NOT NULL,
	played INTEGER NOT NULL,
	wins INTEGER NOT NULL,
	CONSTRAINT pk_standings PRIMARY KEY (player_id, variant, period),
	CONSTRAINT fk_standings_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "standings" VALUES(1,'grandfather-strict','all','humans',-1,1,1,0);
INSERT INTO "standings" VALUES(1,'grandfather-strict','month 2026-12-01','humans',-1,1,1,0);
INSERT INTO "standings" VALUES(1,'grandfather-strict','week 2026-12-21','humans',-1,1,1,0);
INSERT INTO "standings" VALUES(1,'overall','all','humans',-101,101,2,1);
INSERT INTO "standings" VALUES(1,'overall','month 2026-12-01','humans',-101,101,2,1);
INSERT INTO "standings" VALUES(1,'overall','week 2026-12-21','humans',-101,101,2,1);
INSERT INTO "standings" VALUES(1,'vineyard','all','humans',-100,100,1,1);
INSERT INTO "standings" VALUES(1,'vineyard','month 2026-12-01','humans',-100,100,1,1);
INSERT INTO "standings" VALUES(1,'vineyard','week 2026-12-21','humans',-100,100,1,1);
INSERT INTO "standings" VALUES(2,'grandfather','all','humans',0,0,1,0);
INSERT INTO "standings" VALUES(2,'grandfather','month 2026-12-01','humans',0,0,1,0);
INSERT INTO "standings" VALUES(2,'grandfather','week 2026-12-21','humans',0,0,1,0);
INSERT INTO "standings" VALUES(2,'overall','all','humans',-3,3,2,0);
INSERT INTO "standings" VALUES(2,'overall','month 2026-12-01','humans',-3,3,2,0);
INSERT INTO "standings" VALUES(2,'overall','week 2026-12-21','humans',-3,3,2,0);
INSERT INTO "standings" VALUES(2,'vineyard','all','humans',-3,3,1,0);
INSERT INTO "standings" VALUES(2,'vineyard','month 2026-12-01','humans',-3,3,1,0);
INSERT INTO "standings" VALUES(2,'vineyard','week 2026-12-21','humans',-3,3,1,0);
INSERT INTO "standings" VALUES(3,'overall','all','bots',-1,1,1,0);
INSERT INTO "standings" VALUES(3,'overall','month 2026-12-01','bots',-1,1,1,0);
INSERT INTO "standings" VALUES(3,'overall','week 2026-12-21','bots',-1,1,1,0);
INSERT INTO "standings" VALUES(3,'vineyard','all','bots',-1,1,1,0);
INSERT INTO "standings" VALUES(3,'vineyard','month 2026-12-01','bots',-1,1,1,0);
INSERT INTO "standings" VALUES(3,'vineyard','week 2026-12-21','bots',-1,1,1,0);
INSERT INTO "standings" VALUES(4,'overall','all','unlisted',-1,1,1,0);
INSERT INTO "standings" VALUES(4,'overall','month 2026-12-01','unlisted',-1,1,1,0);
INSERT INTO "standings" VALUES(4,'overall','week 2026-12-21','unlisted',-1,1,1,0);
INSERT INTO "standings" VALUES(4,'vineyard','all','unlisted',-1,1,1,0);
INSERT INTO "standings" VALUES(4,'vineyard','month 2026-12-01','unlisted',-1,1,1,0);
INSERT INTO "standings" VALUES(4,'vineyard','week 2026-12-21','unlisted',-1,1,1,0);
CREATE TABLE stored_settings (
	"key" TEXT NOT NULL,
	fixed_by TEXT NOT NULL,
	value TEXT NOT NULL,
	CONSTRAINT pk_stored_settings PRIMARY KEY ("key", fixed_by)
);
CREATE TABLE streak_checkpoints (
	player_id INTEGER NOT NULL,
	streak TEXT NOT NULL,
	through TEXT NOT NULL,
	days INTEGER NOT NULL,
	CONSTRAINT pk_streak_checkpoints PRIMARY KEY (player_id, streak),
	CONSTRAINT fk_streak_checkpoints_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE TABLE tallies (
	league TEXT NOT NULL,
	variant TEXT NOT NULL,
	period TEXT NOT NULL,
	bucket BIGINT NOT NULL,
	lane INTEGER DEFAULT '0' NOT NULL,
	size INTEGER NOT NULL,
	CONSTRAINT pk_tallies PRIMARY KEY (league, variant, period, bucket, lane)
)
 WITHOUT ROWID

;
INSERT INTO "tallies" VALUES('bots','overall','all',-1,0,1);
INSERT INTO "tallies" VALUES('bots','overall','month 2026-12-01',-1,0,1);
INSERT INTO "tallies" VALUES('bots','overall','week 2026-12-21',-1,0,1);
INSERT INTO "tallies" VALUES('bots','vineyard','2026-12-25',16777266,0,1);
INSERT INTO "tallies" VALUES('bots','vineyard','all',-1,0,1);
INSERT INTO "tallies" VALUES('bots','vineyard','month 2026-12-01',-1,0,1);
INSERT INTO "tallies" VALUES('bots','vineyard','week 2026-12-21',-1,0,1);
INSERT INTO "tallies" VALUES('humans','grandfather','2026-12-25',16777266,0,0);
INSERT INTO "tallies" VALUES('humans','grandfather','2026-12-25',16777267,0,1);
INSERT INTO "tallies" VALUES('humans','grandfather','all',-1,0,0);
INSERT INTO "tallies" VALUES('humans','grandfather','all',0,0,1);
INSERT INTO "tallies" VALUES('humans','grandfather','month 2026-12-01',-1,0,0);
INSERT INTO "tallies" VALUES('humans','grandfather','month 2026-12-01',0,0,1);
INSERT INTO "tallies" VALUES('humans','grandfather','week 2026-12-21',-1,0,0);
INSERT INTO "tallies" VALUES('humans','grandfather','week 2026-12-21',0,0,1);
INSERT INTO "tallies" VALUES('humans','grandfather-strict','2026-12-25',16777266,0,1);
INSERT INTO "tallies" VALUES('humans','grandfather-strict','all',-1,0,1);
INSERT INTO "tallies" VALUES('humans','grandfather-strict','month 2026-12-01',-1,0,1);
INSERT INTO "tallies" VALUES('humans','grandfather-strict','week 2026-12-21',-1,0,1);
INSERT INTO "tallies" VALUES('humans','overall','all',-7,0,1);
INSERT INTO "tallies" VALUES('humans','overall','all',-1,0,1);
INSERT INTO "tallies" VALUES('humans','overall','month 2026-12-01',-7,0,1);
INSERT INTO "tallies" VALUES('humans','overall','month 2026-12-01',-1,0,1);
INSERT INTO "tallies" VALUES('humans','overall','week 2026-12-21',-7,0,1);
INSERT INTO "tallies" VALUES('humans','overall','week 2026-12-21',-1,0,1);
INSERT INTO "tallies" VALUES('humans','vineyard','2026-12-25',93,0,1);
INSERT INTO "tallies" VALUES('humans','vineyard','2026-12-25',16777263,0,1);
INSERT INTO "tallies" VALUES('humans','vineyard','2026-12-25',16777266,0,0);
INSERT INTO "tallies" VALUES('humans','vineyard','2026-12-26',16777267,0,1);
INSERT INTO "tallies" VALUES('humans','vineyard','all',-7,0,1);
INSERT INTO "tallies" VALUES('humans','vineyard','all',-1,0,1);
INSERT INTO "tallies" VALUES('humans','vineyard','month 2026-12-01',-7,0,1);
INSERT INTO "tallies" VALUES('humans','vineyard','month 2026-12-01',-1,0,1);
INSERT INTO "tallies" VALUES('humans','vineyard','week 2026-12-21',-7,0,1);
INSERT INTO "tallies" VALUES('humans','vineyard','week 2026-12-21',-1,0,1);
INSERT INTO "tallies" VALUES('unlisted','grandfather','2026-12-25',16777266,0,1);
INSERT INTO "tallies" VALUES('unlisted','overall','all',-1,0,1);
INSERT INTO "tallies" VALUES('unlisted','overall','month 2026-12-01',-1,0,1);
INSERT INTO "tallies" VALUES('unlisted','overall','week 2026-12-21',-1,0,1);
INSERT INTO "tallies" VALUES('unlisted','vineyard','2026-12-25',16777266,0,1);
INSERT INTO "tallies" VALUES('unlisted','vineyard','all',-1,0,1);
INSERT INTO "tallies" VALUES('unlisted','vineyard','month 2026-12-01',-1,0,1);
INSERT INTO "tallies" VALUES('unlisted','vineyard','week 2026-12-21',-1,0,1);
CREATE TABLE tokens (
	hash TEXT NOT NULL,
	player_id INTEGER NOT NULL,
	issued_ms BIGINT NOT NULL, device TEXT, cookie_hash TEXT, no_console BOOLEAN,
	CONSTRAINT pk_tokens PRIMARY KEY (hash),
	CONSTRAINT fk_tokens_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "tokens" VALUES('71463f4a845df07b456171392798b127d95e0b58f9645943a8fb700fa0b67e45',1,1798200000000,NULL,NULL,0);
INSERT INTO "tokens" VALUES('37f55abbb6c4d38677187f2b705e9f4957aabb867ffeb02da4d5fb7380cc9ced',2,1798200000000,NULL,NULL,0);
INSERT INTO "tokens" VALUES('c2ba5caa44435761aaa43268d7e5c0f70b903aae756b3c63416fa0161896ea90',3,1798200000000,NULL,NULL,0);
INSERT INTO "tokens" VALUES('19c42e3606e9d121b8859005225aed6865b3afb7b767153563e86140340cc68d',4,1798200096000,NULL,NULL,0);
CREATE TABLE tournament_deals (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	tournament_id INTEGER NOT NULL,
	place INTEGER NOT NULL,
	variant TEXT NOT NULL,
	seed TEXT NOT NULL,
	chosen_by TEXT,
	candidate INTEGER,
	cards TEXT NOT NULL,
	line TEXT NOT NULL,
	par_proven BOOLEAN NOT NULL,
	CONSTRAINT fk_tournament_deals_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id) ON DELETE CASCADE,
	CONSTRAINT uq_tournament_deals_tournament_id_place UNIQUE (tournament_id, place)
);
CREATE TABLE tournament_entrants (
	tournament_id INTEGER NOT NULL,
	player_id INTEGER NOT NULL,
	points INTEGER NOT NULL,
	moves INTEGER NOT NULL,
	time_ms BIGINT NOT NULL,
	finished INTEGER NOT NULL,
	games TEXT NOT NULL, played INTEGER DEFAULT '0' NOT NULL,
	CONSTRAINT pk_tournament_entrants PRIMARY KEY (tournament_id, player_id),
	CONSTRAINT fk_tournament_entrants_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE,
	CONSTRAINT fk_tournament_entrants_tournament_id FOREIGN KEY(tournament_id) REFERENCES tournaments (id) ON DELETE CASCADE
);
CREATE TABLE tournaments (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	code TEXT NOT NULL,
	name TEXT NOT NULL,
	maker_id INTEGER,
	is_challenge BOOLEAN NOT NULL,
	opponent_id INTEGER,
	club_id INTEGER,
	difficulty TEXT NOT NULL,
	minutes INTEGER NOT NULL,
	undo BOOLEAN NOT NULL,
	state TEXT NOT NULL,
	cancelled BOOLEAN NOT NULL,
	created_ms BIGINT NOT NULL,
	planned_ms BIGINT,
	starts_ms BIGINT,
	ends_ms BIGINT,
	weekly_zone TEXT,
	first_planned_ms BIGINT,
	previous_id BIGINT,
	key_hash TEXT, deleted BOOLEAN, scoring INTEGER DEFAULT '2' NOT NULL, series_id BIGINT, finished_ms BIGINT, why_cancelled TEXT, maker_left BOOLEAN, cards_opened BOOLEAN,
	CONSTRAINT fk_tournaments_club_id FOREIGN KEY(club_id) REFERENCES clubs (id) ON DELETE SET NULL,
	CONSTRAINT fk_tournaments_maker_id FOREIGN KEY(maker_id) REFERENCES players (id) ON DELETE SET NULL,
	CONSTRAINT fk_tournaments_opponent_id FOREIGN KEY(opponent_id) REFERENCES players (id) ON DELETE SET NULL,
	CONSTRAINT uq_tournaments_code UNIQUE (code)
);
CREATE TABLE webhooks (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	kind TEXT NOT NULL,
	address TEXT NOT NULL,
	secret TEXT NOT NULL,
	club_id INTEGER,
	key_id INTEGER,
	results BOOLEAN NOT NULL,
	reminder_hour INTEGER,
	reminded_on TEXT NOT NULL,
	stopped BOOLEAN NOT NULL,
	tried_ms BIGINT,
	delivered BOOLEAN NOT NULL,
	outcome TEXT NOT NULL, added_in_console BOOLEAN, heard_until_ms BIGINT,
	CONSTRAINT fk_webhooks_club_id FOREIGN KEY(club_id) REFERENCES clubs (id) ON DELETE CASCADE,
	CONSTRAINT fk_webhooks_key_id FOREIGN KEY(key_id) REFERENCES read_keys (id) ON DELETE SET NULL
);
CREATE TABLE withdrawn_deals (
	date TEXT NOT NULL,
	variant TEXT NOT NULL,
	commitment TEXT NOT NULL,
	CONSTRAINT pk_withdrawn_deals PRIMARY KEY (date, variant, commitment)
);
CREATE INDEX ix_club_members_player ON club_members (player_id);
CREATE INDEX ix_room_members_player ON room_members (player_id);
CREATE INDEX ix_standings_order ON standings (league, variant, period, score, player_id);
CREATE INDEX ix_tokens_player ON tokens (player_id);
CREATE INDEX ix_games_closing ON games (closes_ms, daily_id, player_id) WHERE status IS NULL;
CREATE INDEX ix_games_race ON games (race_id) WHERE race_id IS NOT NULL;
CREATE UNIQUE INDEX uq_games_attempt ON games (player_id, daily_id) WHERE ranked;
CREATE INDEX ix_results_flagged ON results (period) WHERE flag IS NOT NULL;
CREATE INDEX ix_results_order ON results (league, variant, period, score, player_id);
CREATE INDEX ix_games_player ON games (player_id, id);
CREATE INDEX ix_games_open ON games (player_id, contest) WHERE status IS NULL;
CREATE INDEX ix_games_key ON games (key_hash, started_ms) WHERE key_hash IS NOT NULL;
CREATE INDEX ix_games_set_aside ON games (player_id, variant) WHERE set_aside IS NOT NULL;
CREATE INDEX ix_players_deleted ON players (id) WHERE deleted IS NOT NULL;
CREATE INDEX ix_former_names_name ON former_names (name_key);
CREATE INDEX ix_former_names_player ON former_names (player_id);
CREATE INDEX ix_tournaments_club ON tournaments (club_id, state);
CREATE INDEX ix_tournaments_maker ON tournaments (maker_id, state);
CREATE INDEX ix_tournaments_opponent ON tournaments (opponent_id, state);
CREATE INDEX ix_tournaments_previous ON tournaments (previous_id);
CREATE INDEX ix_tournaments_state ON tournaments (state, ends_ms);
CREATE INDEX ix_tournament_entrants_player ON tournament_entrants (player_id, tournament_id);
CREATE INDEX ix_games_voided ON games (id) WHERE voided IS NOT NULL;
CREATE UNIQUE INDEX uq_games_tournament_attempt ON games (tournament_deal_id, player_id) WHERE tournament_deal_id IS NOT NULL AND ranked;
CREATE INDEX ix_read_keys_club ON read_keys (club_id);
CREATE INDEX ix_players_organiser ON players (id) WHERE organiser IS NOT NULL;
CREATE INDEX ix_organiser_log_player ON organiser_log (player_id);
CREATE INDEX ix_outbox_webhook ON outbox (webhook_id, id);
CREATE INDEX ix_race_places_player ON race_places (player_id);
CREATE INDEX ix_evidence_due ON evidence (due_ms) WHERE due_ms IS NOT NULL;
CREATE INDEX ix_evidence_flagged ON evidence (game_id) WHERE flag IS NOT NULL;
CREATE INDEX ix_players_straight_key ON players (straight_key) WHERE straight_key IS NOT NULL;
CREATE INDEX ix_tokens_cookie ON tokens (cookie_hash) WHERE cookie_hash IS NOT NULL;
CREATE INDEX ix_tournaments_series ON tournaments (series_id);
CREATE INDEX ix_gone_entrants_tournament ON gone_entrants (tournament_id);
CREATE INDEX ix_games_results ON games (player_id, id) WHERE ranked AND status IS NOT NULL AND set_aside IS NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('dailies',12);
INSERT INTO "sqlite_sequence" VALUES('events',90);
INSERT INTO "sqlite_sequence" VALUES('players',4);
INSERT INTO "sqlite_sequence" VALUES('organiser_log',8);
INSERT INTO "sqlite_sequence" VALUES('clubs',1);
INSERT INTO "sqlite_sequence" VALUES('club_members',2);
INSERT INTO "sqlite_sequence" VALUES('games',14);
INSERT INTO "sqlite_sequence" VALUES('rooms',1);
INSERT INTO "sqlite_sequence" VALUES('room_members',2);
INSERT INTO "sqlite_sequence" VALUES('races',1);
COMMIT;
