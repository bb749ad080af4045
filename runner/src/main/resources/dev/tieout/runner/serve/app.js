'use strict';

const conversation = crypto.getRandomValues(new Uint32Array(4)).join('-');
const byId = (id) => document.getElementById(id);
let uploads = Promise.resolve();

function element(tag, className, text) {
  return Object.assign(document.createElement(tag), {className, textContent: text});
}

async function call(path, body) {
  const token = sessionStorage.getItem('token');
  const response = await fetch(path, {
    method: body ? 'POST' : 'GET',
    headers: token ? {Authorization: `Bearer ${token}`} : {},
    body: body instanceof Blob ? body : body && JSON.stringify(body),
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

const view = async (path) => parse(await (await call(path)).text());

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
  const pending = element('div', 'pending', '');
  pending.append(element('h3', '', question), element('p', 'note working', 'Working…'));
  byId('start').hidden = true;
  byId('question').placeholder = 'Ask, or follow on: “by month”';
  byId('answers').prepend(pending);
  pending.scrollIntoView({block: 'nearest'});
  try {
    await uploads;
    const pictures = withPictures ? [...byId('pictures').children].map((chip) => chip.dataset.picture) : [];
    for await (const event of events(await call('view/ask', {question, conversation, pictures}))) {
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
  }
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

async function show() {
  const tab = ['#registry', '#log'].includes(location.hash) ? location.hash.slice(1) : 'ask';
  for (const link of document.querySelectorAll('nav a')) {
    const current = link.hash === `#${tab}`;
    byId(link.hash.slice(1)).hidden = !current;
    current ? link.setAttribute('aria-current', 'page') : link.removeAttribute('aria-current');
  }
  if (tab === 'log') byId('entries').replaceChildren(await logPart());
  if (tab === 'registry') byId(tab).replaceChildren(await view('view/registry'));
  if (tab === 'ask' && !byId('start').firstChild) {
    byId('start').replaceChildren(await view('view/start'));
    byId('attach').hidden = byId('start').firstChild.dataset.sees !== 'true';
  }
}

async function submit(form, button) {
  const article = form.closest('article');
  if (form.id === 'asking') {
    const question = form.question.value;
    form.reset();
    await ask(question, true);
  } else if (form.matches('.mark')) {
    const right = button.value === 'right';
    await call('api/marks', {place: article.dataset.place, attempt: Number(form.dataset.attempt), right, note: form.note.value});
    form.querySelector('output').textContent = `Marked ${button.value}.`;
    form.classList.add('saved');
  } else if (form.matches('.editor')) {
    const answer = await (await call('api/check', {place: article.dataset.place, sql: form.sql.value})).json();
    const checked = await view(`view/question?place=${encodeURIComponent(answer.place)}`);
    checked.querySelector('details').open = answer.label === 'REJECTED';
    article.before(checked);
    checked.querySelector('summary').focus();
  } else {
    if (form.id === 'unlock') sessionStorage.setItem('token', form.token.value.trim());
    await show();
  }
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
  if (target.dataset.question) reporting(ask(target.dataset.question, false));
  if (target.dataset.page) reporting(logPart(target.dataset.page).then((older) => target.replaceWith(older)));
  if (target.id === 'attach') byId('files').click();
  if (target.matches('.opener')) target.closest('article').querySelector('summary').click();
  if (target.matches('a[href^="#instructions"]')) {
    event.preventDefault();
    const instructions = target.closest('article').querySelector(target.hash);
    Object.assign(instructions, {open: true}).scrollIntoView();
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
reporting(show());
