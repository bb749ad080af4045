'use strict';

const byId = (id) => document.getElementById(id);
const TABS = ['ask', 'pack', 'registry', 'log', 'answer'];
const asking = new Set();
let uploads = Promise.resolve();
let opened = false;

function element(tag, className, text) {
  return Object.assign(document.createElement(tag), {className, textContent: text});
}

function conversation() {
  if (!sessionStorage.getItem('conversation')) {
    sessionStorage.setItem('conversation', crypto.getRandomValues(new Uint32Array(4)).join('-'));
  }
  return sessionStorage.getItem('conversation');
}

async function call(path, body) {
  const token = sessionStorage.getItem('token');
  const name = localStorage.getItem('name');
  const response = await fetch(path, {
    method: body ? 'POST' : 'GET',
    headers: {...token && {Authorization: `Bearer ${token}`}, ...name && {'Tieout-Name': encodeURIComponent(name)}},
    body: body instanceof Blob || body instanceof FormData ? body : body && JSON.stringify(body),
  }).catch(() => {
    throw new Error('The server did not answer. Check that it is running.');
  });
  byId('unlock').hidden = response.status !== 401;
  if (response.status === 401) throw new Error(token ? 'That token was not accepted.' : '');
  if (!response.ok) throw new Error((await response.json().catch(() => ({}))).error ?? `The server answered ${response.status}.`);
  return response;
}

// The server escapes all text in these parts, and the page's policy runs no inline script.
function parse(html) {
  const holder = Object.assign(document.createElement('template'), {innerHTML: html});
  // A mark belongs under the attempt that it judges.
  for (const form of holder.content.querySelectorAll('form.mark')) {
    form.closest('article').querySelectorAll('.attempt')[form.dataset.attempt - 1]?.append(form);
  }
  return holder.content.firstElementChild;
}

const view = async (path, body) => parse(await (await call(path, body)).text());
const card = (place, stamp = '') => view(`view/question?${new URLSearchParams({place, stamp})}`);

// A plain link could not carry the token.
async function download(path, body) {
  const response = await call(path, body);
  const name = decodeURIComponent(response.headers.get('Content-Disposition').split("''")[1]);
  const link = Object.assign(document.createElement('a'), {href: URL.createObjectURL(await response.blob()), download: name});
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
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

async function ask(question, withPictures) {
  if (asking.has(question)) return;
  asking.add(question);
  if (byId('ask').hidden) location.hash = 'ask';
  const pending = element('div', 'pending', '');
  pending.append(element('h3', '', question), element('p', 'note working', 'Working…'));
  byId('answers').prepend(pending);
  showConversation();
  pending.scrollIntoView({block: 'nearest'});
  try {
    await uploads;
    const pictures = withPictures ? [...byId('pictures').children].map((chip) => chip.dataset.picture) : [];
    for await (const event of events(await call('view/ask', {question, conversation: conversation(), pictures}))) {
      if (event.event === 'error') throw new Error(event.error);
      event.event === 'attempt' ? pending.append(parse(event.html)) : pending.before(parse(event.html));
    }
    pending.remove();
  } catch (failure) {
    const again = element('button', '', 'Ask again');
    again.onclick = () => {
      pending.remove();
      ask(question, withPictures);
    };
    pending.querySelector('.working').replaceWith(element('p', 'notice', failure.message || 'Give the token first.'), again);
  } finally {
    asking.delete(question);
  }
}

function showConversation() {
  const begun = byId('answers').children.length > 0;
  byId('start').hidden = begun;
  byId('afresh').hidden = !begun;
  byId('question').placeholder = begun ? 'Ask, or follow on: “by month”' : 'Ask about a figure';
}

// One after another, since the server takes only a few uploads at once.
function attach(files) {
  for (const file of files) {
    uploads = uploads.then(() => upload(file)).catch(report);
  }
}

async function upload(file) {
  if (file.size > 10_000_000) throw new Error(`${file.name} is larger than 10 MB. Crop it, or save it smaller.`);
  const {picture} = await (await call(`api/pictures?name=${encodeURIComponent(file.name)}`, file)).json();
  const chip = element('span', 'picture', '');
  const thumbnail = Object.assign(new Image(), {src: URL.createObjectURL(file), alt: ''});
  const remove = element('button', '', 'Remove');
  remove.onclick = () => {
    URL.revokeObjectURL(thumbnail.src);
    chip.remove();
  };
  chip.dataset.picture = picture;
  chip.append(thumbnail, file.name, remove);
  byId('pictures').append(chip);
}

const logPart = (page) => view(`view/log?${new URLSearchParams(new FormData(byId('search')))}${page ? `&page=${page}` : ''}`);

async function openSession() {
  const {user, sees} = await (await call('view/session')).json();
  byId('attach').hidden = !sees;
  byId('naming').hidden = Boolean(user);
  Object.assign(byId('user'), {textContent: user?.name, hidden: !user, disabled: !user?.self_declared});
  if (!opened) {
    opened = true;
    byId('answers').append(...(await view(`view/conversation?name=${conversation()}`)).children);
    showConversation();
  }
}

async function show() {
  const [named, page, id, stamp] = location.hash.slice(1).split('/');
  const tab = TABS.includes(named) ? named : 'ask';
  TABS.forEach((name) => (byId(name).hidden = name !== tab));
  for (const link of document.querySelectorAll('nav a')) {
    link.hash === `#${tab}` ? link.setAttribute('aria-current', 'page') : link.removeAttribute('aria-current');
  }
  if (['registry', 'answer'].includes(tab)) byId(tab).replaceChildren();
  await openSession();
  if (tab === 'log') byId('entries').replaceChildren(await logPart());
  if (tab === 'registry') {
    byId(tab).replaceChildren(await view('view/registry'));
    byId(tab).querySelector('.close')?.requestSubmit();
  }
  if (tab === 'answer') byId(tab).replaceChildren(await card(`${page}/${id}`, stamp));
  if (tab === 'ask') byId('start').replaceChildren(await view('view/start'));
}

async function openListed(article) {
  const whole = await card(article.dataset.place);
  article.replaceWith(whole);
  whole.querySelector('summary').focus();
}

async function mark(form, article, choice) {
  const attempt = Number(form.dataset.attempt);
  const right = choice === 'note' ? null : choice === 'right';
  if (right === null && !form.note.value.trim()) return;
  await call('api/marks', {place: article.dataset.place, attempt, right, note: form.note.value});
  const fresh = await card(article.dataset.place);
  const saved = fresh.querySelector(`.mark[data-attempt="${attempt}"]`);
  saved.classList.add('saved');
  article.querySelector('summary .note').replaceWith(fresh.querySelector('summary .note'));
  form.replaceWith(saved);
  saved.note.focus();
}

async function checkSql(form, article) {
  const body = {place: article.dataset.place, sql: form.sql.value, conversation: conversation()};
  const answer = await (await call('api/check', body)).json();
  const checked = await card(answer.place);
  checked.querySelector('details').open = answer.label === 'REJECTED';
  article.before(checked);
  checked.querySelector('summary').focus();
}

// Mail and chat put quotes around a token, and a header can carry only plain letters.
function unlock(form) {
  const token = form.token.value.replace(/^[\s\p{Cf}"'‘’“”„«»`]+|[\s\p{Cf}"'‘’“”„«»`]+$/gu, '');
  form.reset();
  if (/[^\x20-\x7e]/.test(token)) throw new Error('That token has a letter that no token has. Copy it again as plain text.');
  sessionStorage.setItem('token', token);
}

async function submit(form, button) {
  const article = form.closest('article');
  if (form.id === 'asking') {
    const question = form.question.value;
    form.reset();
    await ask(question, true);
  } else if (form.matches('.mark')) {
    await once(form, () => mark(form, article, button.value));
  } else if (form.matches('.editor')) {
    await once(form, () => checkSql(form, article));
  } else if (form.id === 'tying') {
    await once(form, tieOut);
  } else if (form.matches('.close')) {
    await once(form, async () => form.nextElementSibling.replaceWith(await view(`view/ties?${new URLSearchParams(new FormData(form))}`)));
  } else {
    if (form.id === 'unlock') unlock(form);
    if (form.id === 'naming') localStorage.setItem('name', form.elements.name.value.trim());
    await show();
  }
}

// A second click while the first is at work does nothing.
async function once(control, work) {
  if (control.ariaBusy) return;
  control.ariaBusy = 'true';
  try {
    await work();
  } finally {
    control.ariaBusy = null;
  }
}

async function click(target) {
  const article = target.closest('article');
  if (target.dataset.question) await ask(target.dataset.question, false);
  if (target.dataset.page) await once(target, async () => target.parentElement.replaceWith(await logPart(target.dataset.page)));
  if (target.dataset.download) {
    await once(target, () => download(`api/download?${new URLSearchParams({place: article.dataset.place, as: target.dataset.download})}`));
  }
  if (target.id === 'attach') byId('files').click();
  if (target.id === 'user') byId('naming').hidden = false;
  if (target.id === 'afresh') {
    sessionStorage.removeItem('conversation');
    byId('answers').replaceChildren();
    showConversation();
  }
  if (target.matches('.opener')) article.querySelector('summary').click();
  await clickFigure(target);
}

function report(failure) {
  Object.assign(byId('problem'), {textContent: failure.message, hidden: !failure.message}).scrollIntoView({block: 'nearest'});
}

function reporting(work) {
  byId('problem').hidden = true;
  work.catch(report);
}

document.addEventListener('submit', (event) => {
  event.preventDefault();
  reporting(submit(event.target, event.submitter));
});
document.addEventListener('click', (event) => {
  const target = event.target;
  const listed = target.closest('.listed');
  // The second click of a double click can come after a quick answer, and would ask again.
  if (event.detail > 1 && target.closest('button')) {
    event.preventDefault();
  } else if (listed) {
    event.preventDefault();
    reporting(once(listed, () => openListed(listed)));
  } else if (target.matches('a[href^="#instructions"]')) {
    event.preventDefault();
    const instructions = target.closest('article').querySelector(target.hash);
    Object.assign(instructions, {open: true}).scrollIntoView();
  } else if (target.matches('button:not(form button), #attach')) {
    reporting(click(target));
  }
});
byId('files').addEventListener('change', (event) => {
  byId('problem').hidden = true;
  attach([...event.target.files]);
  event.target.value = '';
});
byId('question').addEventListener('paste', (event) => byId('attach').hidden || attach([...event.clipboardData.files]));
byId('search').show.addEventListener('change', () => reporting(show()));
addEventListener('hashchange', () => reporting(show()));
addEventListener('DOMContentLoaded', () => reporting(show()));
