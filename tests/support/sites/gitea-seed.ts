import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { COMMENTS, LABELS, ORGANISATIONS, PEOPLE, type Project, PROJECTS } from './gitea-content.js';

export const ADMIN = 'keeper';
export const PASSWORD = 'disposable-copy-1';
export const SIGNED_IN_USER = 'marta';

type Api = (user: string, method: string, path: string, body?: object) => Promise<{ id: number }>;

const personAt = (index: number): (typeof PEOPLE)[number] => PEOPLE[index % PEOPLE.length]!;

function apiOf(url: string): Api {
  const headers = { authorization: `Basic ${btoa(`${ADMIN}:${PASSWORD}`)}`, 'content-type': 'application/json' };
  return async (sudo, method, path, body) => {
    const response = await fetch(`${url}api/v1/${path}`, {
      method,
      headers: { ...headers, sudo },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} gave ${response.status}: ${text}`);
    return JSON.parse(text || '{}');
  };
}

/** Writing the history with git is many times faster than committing through Gitea and its hooks. */
function writeHistory({ owner, name, description, files, pull }: Project, repositories: string): void {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const commit = (branch: string, [path, message, text]: Project['files'][number], index: number): string => {
    const { login, name: author } = personAt(index + name.length);
    const from = branch === 'main' ? '' : 'from refs/heads/main\n';
    const committer = `committer ${author} <${login}@example.com> ${1_740_000_000 + index * 400_000} +0000\n`;
    return `commit refs/heads/${branch}\n${committer}${data(message)}${from}M 644 inline ${path}\n${data(text)}`;
  };
  const readme = `# ${name}\n\n${description}.\n\n## Contents\n\n${files.map(([path]) => `- [${path}](${path})\n`).join('')}`;
  const commits = [['README.md', 'Start the project', readme] as const, ...files].map((file, i) =>
    commit('main', file, i),
  );
  if (pull) commits.push(commit(pull[0], ['CHANGES.md', pull[1], `# Changes\n\n- ${pull[1]}\n`], commits.length));
  const cwd = join(repositories, owner, `${name}.git`);
  execFileSync('git', ['init', '--quiet', '--bare', '--initial-branch=main', cwd]);
  execFileSync('git', ['fast-import', '--quiet'], { cwd, input: commits.join('') });
}

async function seedProject(api: Api, project: Project): Promise<void> {
  const { owner, name, description, topics, pull } = project;
  const repo = `repos/${owner}/${name}`;
  const maintainer = PEOPLE.some(({ login }) => login === owner) ? owner : SIGNED_IN_USER;
  await api(ADMIN, 'POST', `admin/unadopted/${owner}/${name}`);
  await api(ADMIN, 'PATCH', repo, { description, private: false });
  await api(ADMIN, 'PUT', `${repo}/topics`, { topics });

  const labels = new Map<string, number>();
  for (const [label, color] of Object.entries(LABELS)) {
    labels.set(label, (await api(maintainer, 'POST', `${repo}/labels`, { name: label, color })).id);
  }
  const milestones: number[] = [];
  for (const title of project.milestones)
    milestones.push((await api(maintainer, 'POST', `${repo}/milestones`, { title })).id);

  for (const [index, [title, label, body]] of project.issues.entries()) {
    const issue = `${repo}/issues/${index + 1}`;
    await api(personAt(index + name.length).login, 'POST', `${repo}/issues`, { title, body });
    await api(maintainer, 'POST', `${issue}/labels`, { labels: [labels.get(label)] });
    for (let reply = 0; reply < index % 3; reply++) {
      const comment = { body: COMMENTS[(title.length + reply) % COMMENTS.length] };
      await api(personAt(index + reply + 1).login, 'POST', `${issue}/comments`, comment);
    }
    await api(maintainer, 'PATCH', issue, {
      milestone: milestones[index % 3],
      assignees: index % 2 === 0 ? [maintainer] : [],
      state: index % 4 === 3 ? 'closed' : 'open',
    });
  }
  for (const [tag, title, body] of project.releases) {
    await api(maintainer, 'POST', `${repo}/releases`, { tag_name: tag, name: title, body, target_commitish: 'main' });
  }
  if (pull) await api(maintainer, 'POST', `${repo}/pulls`, { head: pull[0], base: 'main', title: pull[1] });
  for (const { login } of PEOPLE.slice(name.length % 4)) await api(login, 'PUT', `user/starred/${owner}/${name}`);
}

export async function seedGitea(url: string, repositories: string): Promise<void> {
  const api = apiOf(url);
  for (const { login, name, location, bio } of PEOPLE) {
    const account = { username: login, email: `${login}@example.com`, password: PASSWORD, must_change_password: false };
    await api(ADMIN, 'POST', 'admin/users', account);
    await api(login, 'PATCH', 'user/settings', { full_name: name, location, description: bio, language: 'en-US' });
  }
  for (const organisation of ORGANISATIONS) {
    await api(SIGNED_IN_USER, 'POST', 'orgs', organisation);
    const team = {
      name: 'Crew',
      permission: 'write',
      includes_all_repositories: true,
      units: ['repo.code', 'repo.issues'],
    };
    const { id } = await api(SIGNED_IN_USER, 'POST', `orgs/${organisation.username}/teams`, team);
    for (const { login } of PEOPLE.slice(1, 4)) {
      await api(SIGNED_IN_USER, 'PUT', `teams/${id}/members/${login}`);
      await api(login, 'PUT', `orgs/${organisation.username}/public_members/${login}`);
    }
  }
  for (const project of PROJECTS) {
    writeHistory(project, repositories);
    await seedProject(api, project);
  }
  await api(SIGNED_IN_USER, 'PUT', 'notifications');
}

const USER_PARTS = ['', '/settings', '/orgs', '/starred', '/subscriptions', '/following', '/repos?limit=50'];
const REPOSITORY_PARTS = ['issues?state=all', 'issues/comments', 'labels', 'milestones?state=all', 'releases', 'tags'];

/** What Gitea's API says of the signed-in user and of every seeded repository, without the times of the last change. */
export async function contentByApi(url: string): Promise<string> {
  const paths = [
    ...USER_PARTS.map((part) => `user${part}`),
    ...PROJECTS.flatMap(({ owner, name }) => REPOSITORY_PARTS.map((part) => `repos/${owner}/${name}/${part}`)),
  ];
  const parts = await Promise.all(paths.map((path) => apiOf(url)(SIGNED_IN_USER, 'GET', path)));
  return JSON.stringify(parts, (key, value: unknown) =>
    /^(updated_at|last_login|size)$/.test(key) ? undefined : value,
  );
}
