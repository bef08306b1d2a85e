import * as z from 'zod';
import { MAX_RULE_NESTING } from '../model/limits';
import { settingsOf } from '../model/settings';
import { addUserToGroup } from './add-user-to-group';
import { addVisitor } from './add-visitor';
import { choice } from './choice';
import { confirmDialog } from './confirm-dialog';
import { createDocument } from './create-document';
import { createSubJobs } from './create-sub-jobs';
import { deleteDocument } from './delete-document';
import { deleteDocuments } from './delete-documents';
import { emitEvent } from './emit-event';
import { executeScript } from './execute-script';
import { exit } from './exit';
import { exportDocuments } from './export-documents';
import { folder } from './folder';
import { generatePassword } from './generate-password';
import { generateReport } from './generate-report';
import { goToUrl } from './go-to-url';
import { ifRule } from './if';
import { importDocuments } from './import-documents';
import { loop } from './loop';
import { namedRule } from './named-rule';
import { notifyMembers } from './notify-members';
import { onServer } from './on-server';
import { postComment } from './post-comment';
import { publishToDocuments } from './publish-to-documents';
import { publishToFile } from './publish-to-file';
import { publishToHttp } from './publish-to-http';
import { query } from './query';
import { removeUserFromGroup } from './remove-user-from-group';
import { renderPdf } from './render-pdf';
import { restCall } from './rest-call';
import type { Rule, RuleType } from './rule';
import { runAction } from './run-action';
import { runProcess } from './run-process';
import { runScript } from './run-script';
import { saveDocument } from './save-document';
import { savePdf } from './save-pdf';
import { saveUser } from './save-user';
import { sendEmail } from './send-email';
import { sendMessage } from './send-message';
import { sendPushNotification } from './send-push-notification';
import { sendSms } from './send-sms';
import { setField } from './set-field';
import { setItem } from './set-item';
import { setPassword } from './set-password';
import { setVariable } from './set-variable';
import { showNotification } from './show-notification';
import { sql } from './sql';
import { startCrawl } from './start-crawl';
import { terminate } from './terminate';
import { updateDocuments } from './update-documents';
import { upsertDocument } from './upsert-document';
import { veto } from './veto';

/** Every rule, under its name in the app file. A new rule is added here. */
export const ruleTypes: ReadonlyMap<string, RuleType> = new Map(
  Object.entries({
    saveDocument,
    deleteDocument,
    setField,
    createDocument,
    updateDocuments,
    deleteDocuments,
    upsertDocument,
    exportDocuments,
    importDocuments,
    query,
    savePdf,
    generateReport,
    setVariable,
    if: ifRule,
    choice,
    loop,
    folder,
    namedRule,
    terminate,
    veto,
    showNotification,
    confirmDialog,
    goToUrl,
    renderPdf,
    runAction,
    runProcess,
    startCrawl,
    emitEvent,
    executeScript,
    runScript,
    postComment,
    sendEmail,
    sendSms,
    sendPushNotification,
    sendMessage,
    notifyMembers,
    restCall,
    sql,
    addVisitor,
    addUserToGroup,
    removeUserFromGroup,
    generatePassword,
    setPassword,
    saveUser,
    setItem,
    createSubJobs,
    exit,
    publishToDocuments,
    publishToHttp,
    publishToFile,
  }),
);

export const ON_SERVER = 'onServer';

export function ruleNamed(name: string): RuleType {
  const type = name === ON_SERVER ? onServer : ruleTypes.get(name);
  if (!type) throw new Error(`There is no rule named "${name}".`);
  return type;
}

/** A copy of a rule, with each list of rules inside it changed. */
export function mapNested(rule: Rule, change: (rules: Rule[], path: Path) => Rule[]): Rule {
  const { schema } = ruleNamed(rule.rule);
  const copy = schema.parse(rule);
  for (const { role, holder, key, path } of settingsOf(schema, copy)) {
    if (role === 'rules') holder[key] = change(holder[key] as Rule[], [...path]);
  }
  return copy as Rule;
}

type Path = PropertyKey[];
type Report = (path: Path, message: string) => void;

const named = z.looseObject({ rule: z.enum([...ruleTypes.keys()]) });

function parseRules(inputs: unknown[], path: Path, depth: number, report: Report): Rule[] {
  if (depth > MAX_RULE_NESTING && inputs.length > 0) {
    report(path, `Rules may be nested at most ${MAX_RULE_NESTING} deep`);
    return [];
  }
  return inputs.flatMap((input, index) => parseRule(input, [...path, index], depth, report) ?? []);
}

function parseRule(input: unknown, path: Path, depth: number, report: Report): Rule | undefined {
  const head = named.safeParse(input);
  const schema = head.success ? ruleNamed(head.data.rule).schema : named;
  const { data, error } = schema.safeParse(input);
  for (const issue of error?.issues ?? []) report([...path, ...issue.path], issue.message);
  if (!data) return undefined;

  return mapNested(data as Rule, (rules, inner) =>
    parseRules(rules, [...path, ...inner], depth + 1, report),
  );
}

export const ruleTree = z
  .array(z.unknown())
  .default([])
  .transform((inputs, context) =>
    parseRules(inputs, [], 1, (path, message) => {
      context.issues.push({ code: 'custom', path, message, input: inputs });
    }),
  );
