const common = {
  id: 1,
  day: '2027-03-28',
  plain: '2027-03-28T02:30:00.25',
  big: '9007199254740993',
  price: '12345678901234567.10',
  bytes: '00ff',
  ratio: 1.1,
  note: 'Żółć "😀" \\\n',
  absent: null,
};
const zoned = '2027-03-28T01:30:00Z';

/** For each kind, a table `odd` with a row of values that drivers like to spoil, and that row. */
export const ODD_VALUES = {
  postgres: {
    create: `CREATE TABLE odd (id INT PRIMARY KEY, day DATE, plain TIMESTAMP, big BIGINT,
      price NUMERIC(19, 2), bytes BYTEA, ratio REAL, note TEXT, absent TEXT, zoned TIMESTAMPTZ,
      flag BOOLEAN, data JSONB, place POINT, code CHAR(6))`,
    insert: `INSERT INTO odd VALUES (1, '2027-03-28', '2027-03-28 02:30:00.25', 9007199254740993,
      12345678901234567.10, '\\x00ff', 1.1, 'Żółć "😀" \\\n', NULL, '2027-03-28 03:30:00+02',
      TRUE, '{"a": [1]}', '(1,2)', 'ab')`,
    row: { ...common, zoned, flag: true, data: { a: [1] }, place: '(1,2)', code: 'ab' },
  },
  mysql: {
    create: `CREATE TABLE odd (id INT PRIMARY KEY, day DATE, plain DATETIME(6), big BIGINT,
      price DECIMAL(19, 2), bytes BLOB, ratio FLOAT, note TEXT, absent TEXT, zoned TIMESTAMP NULL,
      flag BIT(1), west VARCHAR(9) CHARACTER SET latin1, padded INT(4) ZEROFILL,
      weight FLOAT, zero FLOAT)`,
    insert: `/*M! SET STATEMENT time_zone = '+02:00' FOR */
      INSERT /*+ SET_VAR(time_zone = '+02:00') */ INTO odd VALUES (1, '2027-03-28',
      '2027-03-28 02:30:00.25', 9007199254740993, 12345678901234567.10, X'00ff', 1.1,
      'Żółć "😀" \\\\\n', NULL, '2027-03-28 03:30:00', 1, 'é', 7, 12345.67, 0)`,
    row: { ...common, zoned, flag: 1, west: 'é', padded: 7, weight: 12345.67, zero: 0 },
  },
  sqlite: {
    create: `CREATE TABLE odd (id INTEGER PRIMARY KEY, day DATE, plain TEXT, big INTEGER, price TEXT,
      bytes BLOB, ratio REAL, note TEXT, absent TEXT, third REAL)`,
    insert: `INSERT INTO odd VALUES (1, '2027-03-28', '2027-03-28T02:30:00.25', 9007199254740993,
      '12345678901234567.10', X'00ff', 1.1, 'Żółć "😀" \\\n', NULL, 0.25)`,
    row: { ...common, third: 0.25 },
  },
};
