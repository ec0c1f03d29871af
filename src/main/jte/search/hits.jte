@import dev.sagan.web.page.Formats
@import dev.sagan.web.search.Looks
@import dev.sagan.web.search.SearchPage
@param SearchPage page
@param String refusal
!{var found = page.found();}
@template.part.refusal(refusal)
@if(found.indexing())<p class="muted">Some records are not indexed yet. Search again in a minute.</p>@endif
@if(!found.corrections().isEmpty())
  <p class="muted" id="corrections">
    @for(var correction : found.corrections().entrySet())Took “${correction.getKey()}” for <b>${correction.getValue()}</b>. @endfor
    Put a word in quotes to keep it as typed.
  </p>
@endif
@if(!found.hits().isEmpty())
  <ol class="hits">
    @for(var hit : found.hits())
      !{var record = hit.found();}
      <li>
        <h2>
          @if(!record.marker().isEmpty())<span class="id">${record.marker()}</span>@endif
          <a href="${hit.href()}">@template.search.marked(hit.title())</a>
        </h2>
        @if(!hit.snippet().label().isEmpty())
          <p><span class="muted">${hit.snippet().label()}:</span> @template.search.marked(hit.snippet().text())</p>
        @endif
        <p class="meta">
          <span>${record.kind().label()}</span>
          @if(record.outcome() != null)
            @template.part.state(Looks.state(record))
          @elseif(record.status() != null)
            <span>${Formats.words(record.status())}</span>
          @endif
          @if(!page.projectOf(record).isEmpty())<span>${page.projectOf(record)}</span>@endif
          @template.part.time(record.updatedAt())
        </p>
      </li>
    @endfor
  </ol>
@elseif(refusal == null && !page.form().isEmpty())
  <p class="muted" role="status">Nothing was found. Try fewer words or filters.</p>
@endif
@if(page.number() > 1 || found.more())
  <nav class="buttons" aria-label="Pages">
    @if(page.number() > 1)<a class="btn" href="${page.form().href(page.number() - 1)}">Previous</a>@endif
    @if(found.more())<a class="btn" href="${page.form().href(page.number() + 1)}">Next</a>@endif
  </nav>
@endif
