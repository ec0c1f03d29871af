@import dev.sagan.literature.CitedPaper
@import dev.sagan.web.library.PaperStates
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@import java.util.List
@param List<CitedPaper> cited
@if(!cited.isEmpty())
  !{var suspect = cited.stream().anyMatch(CitedPaper::isSuspect);}
  <details class="fold cited" id="${suspect ? "cited-papers-suspect" : "cited-papers"}" open="${suspect}">
    <summary>@template.part.state(suspect ? State.notice(Icon.WARN, "Cited papers: " + PaperStates.tally(cited))
        : State.plain(Icon.LIBRARY, "Cited papers: " + PaperStates.tally(cited)))</summary>
    <ul class="rows compact">
      @for(var paper : cited)
        <li>
          <div>
            @if(paper.url() == null)${paper.cited()}@else<a href="${paper.url()}" rel="noreferrer">${paper.cited()}</a>@endif
            <small>
              @if(paper.status() == CitedPaper.Status.FOUND && paper.cited().equals(paper.id()) && paper.title() != null)“${paper.title()}”.@endif
              ${paper.note()}
              @if(paper.citedBy() != null)Cited by the ${paper.citedBy()}.@endif
            </small>
          </div>
          @template.part.state(PaperStates.of(paper))
        </li>
      @endfor
    </ul>
  </details>
@endif
