@import dev.sagan.results.Catalogue
@param Catalogue catalogue
@if(!catalogue.sections().isEmpty())
  <details class="fold" id="placeholders">
    <summary>Placeholders <span class="muted">Press one to insert it</span></summary>
    <div class="placeholders">
      @for(var section : catalogue.sections())
        <h3>${section.title()}</h3>
        @for(var entry : section.entries())
          <button type="button" data-insert>${entry.placeholder()}</button>
          <span>${entry.value()} <span class="muted">${entry.meaning()}</span></span>
        @endfor
      @endfor
    </div>
  </details>
@endif
