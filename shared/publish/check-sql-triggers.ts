import { PROCEDURE_SETTINGS, type SqlTriggerDefinition } from '../model/sql-trigger';
import type { Checker } from './checker';

/** Tables and columns are checked on installing, because the database may be down just now. */
export function checkSqlTriggers(checker: Checker): void {
  const { connections, sqlTriggers } = checker.app.definition;
  checker.each('connections', connections);
  checker.each('sqlTriggers', sqlTriggers, (trigger, inner) => {
    const names = connections.map(({ name }) => name);
    inner.at('connection').knows('connection', trigger.connection, names);
    checkParameters(trigger, inner);
    checkProcedure(trigger, inner);
  });
}

function checkParameters({ process, parameters }: SqlTriggerDefinition, checker: Checker): void {
  const { processes } = checker.app;
  checker.at('process').knows('process', process, processes.keys());
  checker.at('parameters').knowsParameters(parameters, processes.get(process)?.parameters);
}

function checkProcedure(trigger: SqlTriggerDefinition, checker: Checker): void {
  const connection = checker.app.definition.connections.find(
    (it) => it.name === trigger.connection,
  );
  if (trigger.procedure === undefined) {
    for (const key of PROCEDURE_SETTINGS.filter((it) => trigger[it] !== undefined)) {
      checker.at(key).report('This applies only together with a procedure');
    }
  } else if (connection?.kind === 'sqlite') {
    checker.at('procedure').report('SQLite has no stored procedures');
  }
}
