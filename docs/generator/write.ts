import { writeFile } from 'node:fs/promises';
import { generatedPages } from './pages';

for (const { path, text } of await generatedPages()) await writeFile(path, text);
