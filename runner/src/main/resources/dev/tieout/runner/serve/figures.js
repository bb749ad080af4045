'use strict';

// A figure opens its breakdowns and its rows, in an answer and in a pack that was tied out.
async function clickFigure(target) {
  const {row, binding, opens, copy} = target.dataset;
  if (row) {
    const article = target.closest('article');
    await once(target, async () => {
      const panel = await view('view/figure', {place: article.dataset.place, row: Number(row)});
      article.querySelector(':scope > .drill')?.remove();
      article.querySelector(':scope > .figures').after(panel);
      panel.scrollIntoView({block: 'nearest'});
      await clickFigure(panel.querySelector('button'));
    });
  } else if (opens === 'file') {
    await once(target, () => download('view/rows-file', {binding: JSON.parse(binding), as: target.dataset.as}));
  } else if (opens) {
    const beneath = target.closest('.drill').querySelector('.beneath');
    target.parentElement.querySelector('[aria-pressed]')?.removeAttribute('aria-pressed');
    target.ariaPressed = 'true';
    beneath.replaceChildren();
    await once(target, async () => {
      const part = await view(`view/${opens}`, {binding: JSON.parse(binding)});
      // A slow reply must not replace that of a later click.
      if (target.ariaPressed) beneath.replaceChildren(part);
    });
  } else if (target.dataset.claim) {
    await once(target, async () => {
      const panel = await view(`view/claim?${new URLSearchParams({pack: target.closest('[data-pack]').dataset.pack, number: target.dataset.claim})}`);
      byId('claim').lastElementChild.replaceChildren(panel);
      byId('claim').showModal();
    });
  } else if (copy) {
    await once(target, () => download(`view/copy?${new URLSearchParams({pack: target.closest('[data-pack]').dataset.pack, name: copy})}`));
  } else if (target.matches('#claim > button')) {
    byId('claim').close();
  }
}

async function tieOut() {
  const form = byId('tying');
  const files = new FormData(form);
  byId('tied').replaceChildren(element('p', 'note working', 'Tying out…'));
  try {
    byId('tied').replaceChildren(await view('view/pack', files));
  } catch (failure) {
    byId('tied').replaceChildren();
    throw failure;
  }
}

byId('pack').addEventListener('dragover', (event) => event.preventDefault());
byId('pack').addEventListener('drop', (event) => {
  event.preventDefault();
  byId('tying').files.files = event.dataTransfer.files;
  byId('tying').requestSubmit();
});
