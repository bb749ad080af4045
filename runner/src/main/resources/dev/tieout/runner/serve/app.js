'use strict';

const conversation = crypto.getRandomValues(new Uint32Array(4)).join('-');
const byId = (id) => document.getElementById(id);

function element(tag, className, text) {
  return Object.assign(document.createElement(tag), {className, textContent: text});
}

async function call(path, body) {
  const token = sessionStorage.getItem('token');
  const response = await fetch(path, {
    method: body ? 'POST' : 'GET',
    headers: token ? {Authorization: `Bearer ${token}`} : {},
    body: body && JSON.stringify(body),
  });
  byId('unlock').hidden = response.status !== 401;
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

// The server escapes all text in these parts, and the page's policy runs no inline script.
async function view(path) {
  const holder = document.createElement('template');
  holder.innerHTML = await (await call(path)).text();
  return holder.content.firstElementChild;
}

async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split('\n');
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

const card = (answer) => view(`view/question?place=${encodeURIComponent(answer.place)}`);

function attemptView(attempt) {
  const section = element('section', `attempt ${attempt.label.toLowerCase().replaceAll('_', '-')}`, '');
  const heading = element('h4', '', `Attempt ${attempt.number} `);
  heading.append(element('span', 'badge', attempt.label));
  const failures = attempt.checks.filter((check) => check.outcome === 'fail');
  section.append(heading, element('pre', '', attempt.sql || 'No SQL'),
      ...failures.map((check) => element('p', 'note', `${check.check}: ${check.message}`)));
  return section;
}

async function ask(question) {
  const pending = element('div', 'pending', '');
  pending.append(element('h3', '', question), element('p', 'note', 'Working…'));
  byId('answers').prepend(pending);
  try {
    for await (const event of events(await call('api/ask', {question, conversation}))) {
      if (event.event === 'error') throw new Error(event.error);
      if (event.event === 'attempt') pending.append(attemptView(event));
      if (event.event === 'answer') pending.before(await card(event));
    }
  } finally {
    pending.remove();
  }
}

async function show(page) {
  const tab = ['#registry', '#log'].includes(location.hash) ? location.hash.slice(1) : 'ask';
  for (const link of document.querySelectorAll('nav a')) {
    const current = link.hash === `#${tab}`;
    byId(link.hash.slice(1)).hidden = !current;
    current ? link.setAttribute('aria-current', 'page') : link.removeAttribute('aria-current');
  }
  if (tab !== 'ask') byId(tab).replaceChildren(await view(`view/${tab}${page ? `?page=${page}` : ''}`));
}

async function submit(form, button) {
  const article = form.closest('article');
  if (form.id === 'asking') {
    const question = form.question.value;
    form.reset();
    await ask(question);
  } else if (form.id === 'unlock') {
    sessionStorage.setItem('token', form.token.value);
    await call('api/registry');
    await show();
  } else if (form.matches('.mark')) {
    const right = button.value === 'right';
    await call('api/marks', {place: article.dataset.place, attempt: Number(form.dataset.attempt), right, note: form.note.value});
    form.querySelector('output').textContent = `Marked ${button.value}.`;
    form.classList.add('saved');
  } else {
    const answer = await (await call('api/check', {place: article.dataset.place, sql: form.sql.value})).json();
    const checked = await card(answer);
    checked.querySelector('details').open = answer.label === 'REJECTED';
    article.before(checked);
    checked.querySelector('summary').focus();
  }
}

function reporting(work) {
  byId('problem').hidden = true;
  work.catch((failure) => {
    Object.assign(byId('problem'), {textContent: failure.message, hidden: false}).scrollIntoView({block: 'nearest'});
  });
}

document.addEventListener('submit', (event) => {
  event.preventDefault();
  reporting(submit(event.target, event.submitter));
});
document.addEventListener('click', (event) => {
  const {reading, page} = event.target.dataset;
  // By its words, since a number would pick from a later question's readings.
  if (reading) reporting(ask(event.target.textContent));
  if (page) reporting(show(page));
  if (event.target.matches('a[href^="#instructions"]')) {
    event.preventDefault();
    const instructions = event.target.closest('article').querySelector(event.target.hash);
    Object.assign(instructions, {open: true}).scrollIntoView();
  }
});
addEventListener('hashchange', () => reporting(show()));
reporting(show());
