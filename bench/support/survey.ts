import type { Values } from '#shared/model/document';
import { itemLines, ITEMS_FIELD } from './orders';

const FIELDS = 60;
const LINES = 200;
const KINDS = ['text', 'integer', 'boolean', 'date', 'longText'];

const cost = {
  name: 'cost',
  type: 'decimal',
  scale: 2,
  computed: 'SRL.F["quantity"] * SRL.F["price"]',
};
const total = {
  name: 'total',
  type: 'decimal',
  scale: 2,
  computed: 'SUM(L["items"][*].F["cost"])',
};

/** All but the lines and their total. Every sixth is shown on a condition. */
const answers = Array.from({ length: FIELDS - 2 }, (_, index) => ({
  name: `answer${index + 1}`,
  label: `Answer ${index + 1}`,
  type: KINDS[index % KINDS.length],
  shownWhen: index % 6 === 5 ? 'F["answer1"] <> "None"' : undefined,
}));

/** A long form: 60 fields, of which one has lines with a formula in each. */
export const SURVEY_TYPE = {
  name: 'survey',
  create: ['staff'],
  fields: [...answers, { ...ITEMS_FIELD, fields: [...ITEMS_FIELD.fields, cost] }, total],
  accessGroups: [{ name: 'staff', members: ['group:staff'], grants: [{ edit: '*' }] }],
};

export const SURVEY: Values = { answer1: 'Survey', items: itemLines(LINES) };
