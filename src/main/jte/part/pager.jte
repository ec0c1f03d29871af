@import dev.sagan.web.page.Paged
@param Paged<?> paged
@if(paged.number() > 1 || paged.hasOlder())
  <nav class="buttons" aria-label="Pages">
    @if(paged.number() > 1)<a class="btn" href="${paged.href(paged.number() - 1)}">Newer</a>@endif
    @if(paged.hasOlder())<a class="btn" href="${paged.href(paged.number() + 1)}">Older</a>@endif
  </nav>
@endif
