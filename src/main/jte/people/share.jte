@import dev.sagan.access.Invitations
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@import dev.sagan.web.people.SharePage
@param Frame frame
@param SharePage page
@param String refusal = null
@param String email = ""
@param String note = ""
@param String role = "mentor"
@template.layout.app(frame = frame, title = "Share: " + page.view().title(), area = Area.SETTINGS, content = @`
  <header class="topbar">
    @template.part.crumbs(parent = "People", href = "/settings/people", current = "Share")
    <a class="btn push" href="${page.view().href()}?preview=true">See it as a guest</a>
  </header>
  <div class="page narrow">
    <header>
      <h1>${page.view().title()}</h1>
      <p class="meta"><a href="${page.view().href()}">${page.view().label()}</a><span>${page.view().standing()}</span></p>
    </header>
    @template.part.refusal(refusal)
    @if(page.linksAreLocal())
      <p class="muted">Links made here open only on this machine. To reach others, start Sagan with <code>SAGAN_PUBLIC_URL</code>.</p>
    @endif
    <p class="saved" id="saved" role="status" tabindex="-1">@template.part.state(State.notice(Icon.OK, "Sent"))</p>
    @if(page.invited() != null)
      <div class="panel" role="status">
        <p>
          @if(page.invited().mailed())<b>A mail to ${page.invited().invitation().email()} is on its way.</b> You can also copy the link.
          @else<b>Copy this link, and give it to ${page.invited().invitation().email()}.</b> No mail server is set up.@endif
          It works once, and is not shown again.
        </p>
        @template.part.copyable("new-invitation", page.invited().url())
      </div>
    @endif
    <section id="readers">
      <div class="head"><h2>Who can read it, and its comments</h2></div>
      @if(page.readers().isEmpty() && page.invitations().isEmpty())<p class="muted">Only you.</p>@endif
      <ul class="rows compact">
        @for(var reader : page.readers())
          <li>
            <div>${reader.account().name()}<small>${reader.account().email()}</small></div>
            @if(reader.membership() == null)
              <span class="muted">Through its project or experiment</span>
            @else
              <span class="muted nowrap">${reader.membership().role().code()}</span>
              @template.people.withdraw(frame, "membership/" + reader.membership().id(), "from " + reader.account().name(), page.href())
            @endif
          </li>
        @endfor
        @for(var offer : page.invitations())
          <li>
            <div>${offer.email()}<small>Invited, until @template.part.time(offer.expiresAt(), "moment")</small></div>
            <span class="muted nowrap">${offer.role().code()}</span>
            @template.people.withdraw(frame, "invitation/" + offer.id(), "the invitation to " + offer.email(), page.href())
          </li>
        @endfor
      </ul>
    </section>
    @if(!page.guests().isEmpty())
      <form class="form" id="send" method="post" action="${page.href()}/send">
        @template.part.csrf(frame)
        <fieldset class="control">
          <legend><h2>Send to</h2></legend>
          @for(var guest : page.guests())
            <label class="tick">
              <input type="checkbox" name="to" value="${guest.id().toString()}">
              <span>${guest.name()}<small>${guest.email()}, ${guest.role().code()}</small></span>
            </label>
          @endfor
        </fieldset>
        @template.part.textArea(label = "A note, if you like", name = "note", value = note, rows = 2)
        <div class="buttons"><button class="btn solid">Send</button></div>
      </form>
    @endif
    <form class="form" id="invite" method="post" action="${page.href()}/invite">
      @template.part.csrf(frame)
      <h2>Invite somebody new</h2>
      @template.part.input(label = "Email address", name = "email", value = email, type = "email", required = true,
          hint = "The invitation lasts " + Invitations.USUAL_DAYS + " days.")
      <fieldset class="control">
        <legend>Role</legend>
        <label class="tick">
          <input type="radio" name="role" value="mentor" checked="${role.equals("mentor")}">
          <span>Mentor<small>Reads and comments on this, and on what you send later. Nothing reaches them by itself.</small></span>
        </label>
        <label class="tick">
          <input type="radio" name="role" value="collaborator" checked="${role.equals("collaborator")}">
          <span>Collaborator<small>Reads and comments on this, and on the experiments, tasks and accepted results in it.</small></span>
        </label>
        <label class="tick">
          <input type="radio" name="role" value="viewer" checked="${role.equals("viewer")}">
          <span>Viewer<small>Reads what a collaborator does, and cannot comment.</small></span>
        </label>
      </fieldset>
      <div class="buttons"><button class="btn">Invite</button></div>
    </form>
    @if(page.mayHaveLink())
      <section class="form" id="link">
        <div><h2>Link</h2><p class="muted">Whoever has it reads this one page, later edits included, with no account and none of the comments.</p></div>
        @if(page.link() == null && page.unaccepted())
          <p class="muted">A result can have one once you have <a href="${page.view().href()}">accepted it</a>.</p>
        @elseif(page.link() == null)
          <form method="post" action="${page.href()}/link">@template.part.csrf(frame)<button class="btn">Make a link</button></form>
        @else
          @template.part.copyable("share-link", page.link().url())
          <div class="buttons">
            @template.people.withdraw(frame, "link/" + page.link().id(), "the link", page.href())
            <small>It lasts until @template.part.time(page.link().expiresAt(), "moment")</small>
          </div>
        @endif
      </section>
    @endif
  </div>
`)
