import type { Served } from '../serve.js';
import { page, siteOf } from './crawled.js';

export interface Plan {
  readonly id: number;
  readonly title: string;
  readonly description: string;
}

export const FIRST_PLANS: readonly Plan[] = ['Harvest fair', 'Lantern walk', 'Pond survey'].map((title, i) => ({
  ...{ id: i + 1, title },
  description: `Still to be agreed with ${['Ada', 'Lin', 'Noor'][i]}.`,
}));

export const inOrder = (plans: readonly Plan[]): Plan[] =>
  plans.toSorted((a, b) => a.title.localeCompare(b.title, 'en'));

function form({ title = '', description = '' }: Partial<Plan>, button: string, error = ''): string {
  return `<form method="post">${error}<label>Title <input name="title" value="${title}"></label>
    <label>Description <input name="description" value="${description}"></label><button>${button}</button></form>`;
}

/** A list in alphabetical order, whose items have a page and a form each. A new plan needs a version that is one word. */
export async function plansSite(): Promise<Served> {
  let plans = [...FIRST_PLANS];
  let serial = plans.length;
  const toList = { status: 303, headers: { location: '/' } };
  const row = ({ id, title, description }: Plan): string =>
    `<li><a href="/plans/${id}">${title}</a> <span>${description}</span> <a href="/plans/${id}/edit">Edit</a>
      <form method="post" action="/plans/${id}/delete"><button>Delete</button></form></li>`;
  const creating = (fields: Record<string, string> = {}, error = ''): string =>
    page(
      'New plan',
      form(fields, 'Create plan', error).replace(
        '<button>',
        `<label>Version <input name="version" required value="${fields.version ?? ''}"></label><button>`,
      ),
    );
  const pagesOf = (id: number): Parameters<typeof siteOf>[0] => {
    const own = (): Plan => plans.find((plan) => plan.id === id)!;
    return {
      [`/plans/${id}`]: () =>
        own() ? page(own().title, `<p>${own().description}</p><a href="/">Plans</a>`) : { status: 404 },
      [`/plans/${id}/edit`]: (_, body) => {
        if (!body) return own() ? page('Edit plan', form(own(), 'Save')) : { status: 404 };
        Object.assign((plans[plans.indexOf(own())] = { ...own() }), Object.fromEntries(new URLSearchParams(body)));
        return toList;
      },
      [`/plans/${id}/delete`]: () => ((plans = plans.filter((plan) => plan.id !== id)), toList),
    };
  };
  return siteOf({
    '/': () =>
      page(
        'Plans',
        `<p>${plans.length} plans</p><a href="/new">New plan</a><ul>${inOrder(plans).map(row).join('')}</ul>`,
      ),
    '/new': (_, body) => {
      const fields = Object.fromEntries(new URLSearchParams(body));
      if (!body) return creating();
      if (fields.version!.includes(' ')) return creating(fields, '<p class="error">That is no version.</p>');
      plans.push({ id: ++serial, title: fields.title!, description: fields.description || 'Not described.' });
      return toList;
    },
    ...Object.assign({}, ...[1, 2, 3, 4, 5].map(pagesOf)),
  });
}
