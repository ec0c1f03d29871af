@import dev.sagan.web.page.Icon
@import dev.sagan.web.search.Commands
<%-- Outside <main>, where no live update reaches. --%>
<dialog class="overlay palette" id="palette" aria-label="Search and commands">
  <header>
    @template.part.icon(Icon.SEARCH)
    <input id="palette-query" role="combobox" aria-label="Search or go to" aria-controls="palette-choices" aria-expanded="true"
           placeholder="Search or go to…" autocomplete="off" spellcheck="false" maxlength="200">
    @template.layout.close()
  </header>
  <div class="choices" id="palette-choices" role="listbox" aria-label="Choices"></div>
  <p class="muted" id="palette-notice" role="status"></p>
  <template id="palette-actions">
    <button data-switch-theme>@template.part.icon(Icon.THEME)<span>Switch theme: light or dark</span></button>
    <button class="wide" data-opens="shortcuts">@template.part.icon(Icon.ASK)<span>Keyboard shortcuts</span>@template.search.keys("?")</button>
  </template>
</dialog>
<dialog class="overlay" id="shortcuts" aria-labelledby="shortcuts-title">
  <header><h2 id="shortcuts-title">Keyboard shortcuts</h2>@template.layout.close()</header>
  <div class="shortcuts">
    <section>
      <h3>Go to</h3>
      @for(var command : Commands.shortcuts())
        <a href="${command.href()}" data-keys="${command.note()}">${command.label()}@template.search.keys(command.note())</a>
      @endfor
    </section>
    <section>
      <h3>Anywhere</h3>
      <p>Search and commands@template.search.keys("Ctrl/⌘ k")</p>
      <p>This list@template.search.keys("?")</p>
      <p>Next or previous row@template.search.keys("j k")</p>
      <p>Close@template.search.keys("Esc")</p>
      <h3>On a card</h3>
      <p>Another card@template.search.keys("← ↑ ↓ →")</p>
      <p>Move to a column@template.search.keys("m")</p>
      <p>Move up or down@template.search.keys("Shift ↑ ↓")</p>
    </section>
  </div>
</dialog>
<dialog class="overlay" id="sheet" aria-labelledby="sheet-title">
  <header>
    <h2 id="sheet-title"></h2>
    <a class="btn" id="sheet-link" href="/">Open page</a>
    @template.layout.close()
    <p class="refusal" id="sheet-refusal" role="alert"></p>
  </header>
  <div id="sheet-body" tabindex="-1"></div>
</dialog>
<p class="toast" id="toast" role="alert"></p>
