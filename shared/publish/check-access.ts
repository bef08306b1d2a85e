import { parseMember } from '../access/members';
import type { DocumentType } from '../model/app';
import { targetOf } from '../model/dependencies';
import type { Checker } from './checker';

export function checkAccessGroups(type: DocumentType, outer: Checker): void {
  outer.each('accessGroups', type.definition.accessGroups, (group, checker) => {
    group.members.forEach((member, index) =>
      checkMember(type, member, checker.at('members', index)),
    );
    group.grants.forEach((grant, index) => {
      const here = checker.at('grants', index);
      here.at('statuses').knowsAll('status', grant.statuses, type.statuses.keys());
      for (const key of ['view', 'edit', 'except'] as const) {
        here.at(key).knowsAll('field', grant[key], type.paths.keys());
      }
    });
  });
}

function checkMember(type: DocumentType, text: string, checker: Checker): void {
  const member = parseMember(text);
  const fieldsOf = (kind: string): string[] =>
    [...type.fields.values()].filter((field) => field.type === kind).map((field) => field.name);

  if (!member) {
    checker.report(
      'A member is creator, field:NAME, group:NAME, user:NAME or related:FIELD.ACCESSGROUP',
    );
  } else if (member.kind === 'field') {
    checker.knows('user field', member.field, fieldsOf('user'));
  } else if (member.kind === 'group') {
    checker.knows('user group', member.name, checker.app.definition.userGroups);
  } else if (member.kind === 'related') {
    checker.knows('reference field', member.field, fieldsOf('reference'));
    const target = checker.app.types.get(targetOf(type, member.field) ?? '');
    if (target) checker.knows('access group', member.accessGroup, target.accessGroups.keys());
  }
}
