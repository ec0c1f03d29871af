@import dev.sagan.web.journal.DigestPage
@import dev.sagan.web.journal.DigestsPage
@import dev.sagan.web.journal.JournalTab
@import dev.sagan.web.page.Frame
@param Frame frame
@param DigestsPage page
!{var latest = page.schedule().latest(); var busy = latest != null && latest.completedAt() == null;}
@template.journal.frame(frame = frame, tab = JournalTab.DIGESTS, title = "Digests", live = page.rows().live(), content = @`
  <form class="panel row" method="post" action="/digests">
    @template.part.csrf(frame)
    <div>
      <p>
        @if(page.schedule().paused())Drafting by <a href="/schedules">schedule</a> is paused.
        @else One is drafted on <a href="/schedules">${page.schedule().cadence()}</a>.@endif
        None is sent unless you send it.
      </p>
      @if(latest != null)<small id="latest-run" role="status">${busy ? "One is being drafted…" : "Last time: " + latest.note()}</small>@endif
    </div>
    <div class="buttons">
      <button class="btn" name="day" value="${page.today().minusWeeks(1).toString()}" disabled="${busy}">Draft last week's</button>
      <button class="btn solid" name="day" value="today" disabled="${busy}">Draft this week's</button>
    </div>
  </form>
  @if(!page.rows().items().isEmpty())
    <table class="table flowing" id="digests">
      <thead>
        <tr><th scope="col">Digest</th><th scope="col">Text</th><th scope="col">Who has it</th><th scope="col" class="num">Updated</th></tr>
      </thead>
      <tbody>
        @for(var row : page.rows().items())
          <tr id="digest-${row.digest().id().toString()}">
            <th scope="row"><a href="${row.digest().href()}">${row.digest().title()}</a></th>
            <td>${row.digest().origin()}</td>
            <td>@template.part.state(DigestPage.state(row.out()))</td>
            <td class="num">@template.part.time(row.digest().updatedAt())</td>
          </tr>
        @endfor
      </tbody>
    </table>
  @endif
  @template.part.pager(page.rows())
`)
