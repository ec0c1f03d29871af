@import dev.sagan.web.page.Frame
@import dev.sagan.web.people.PeoplePage
@import dev.sagan.web.settings.SettingsTab
@param Frame frame
@param PeoplePage page
@template.settings.frame(frame = frame, tab = SettingsTab.PEOPLE, content = @`
  <p class="muted">Guests read only what you give them, and never see spend, logs or transcripts. Send an accepted result from its own page.</p>
  @if(page.signIn() != null)
    <div class="panel" role="status">
      <p><b>Give this link to that person alone.</b> It signs them in once, within an hour. They can then set a password under Account.</p>
      @template.part.copyable("guest-sign-in", page.signIn())
    </div>
  @endif
  @if(!page.choices().isEmpty())
    <form class="form" method="get" action="/settings/people">
      <div class="control">
        <label for="field-share">Project or experiment to share</label>
        <select class="field" id="field-share" name="share">
          @for(var choice : page.choices())<option value="${choice.href()}">${choice.title()}</option>@endfor
        </select>
      </div>
      <div class="buttons"><button class="btn solid">Invite or send…</button></div>
    </form>
  @endif
  @for(var person : page.people())
    !{var account = person.account(); var path = "/settings/people/" + account.id();}
    <section class="panel">
      <div><h2>${account.name()}</h2><small>${account.email()}, ${account.role().code()}</small></div>
      <ul class="rows compact">
        @for(var grant : person.grants())
          <li>
            <div>${grant.title()}<small>As ${grant.membership().role().code()}</small></div>
            @template.people.withdraw(frame, "membership/" + grant.membership().id(), grant.title() + " from " + account.name())
          </li>
        @endfor
      </ul>
      <details class="fold">
        <summary>Lost password, or remove</summary>
        <form class="buttons" method="post" action="${path}/sign-in-link">
          @template.part.csrf(frame)
          <button class="btn">Make a sign-in link</button>
          <button class="btn" formaction="${path}/remove">Remove this person</button>
          <small>Removing signs them out and ends all their access at once. Their comments stay.</small>
        </form>
      </details>
    </section>
  @endfor
  @if(!page.invitations().isEmpty())
    <section>
      <div class="head"><h2>Invited</h2></div>
      <ul class="rows compact">
        @for(var offer : page.invitations())
          <li>
            <div>${offer.invitation().email()}<small>${offer.title()}, until @template.part.time(offer.invitation().expiresAt(), "moment")</small></div>
            @template.people.withdraw(frame, "invitation/" + offer.invitation().id(), "the invitation to " + offer.invitation().email())
          </li>
        @endfor
      </ul>
    </section>
  @endif
  @if(!page.links().isEmpty() || !page.published().isEmpty())
    <section>
      <div class="head"><h2>Open to whoever has the link</h2></div>
      <ul class="rows compact">
        @for(var shared : page.links())
          <li>
            <div><a href="${shared.link().path()}">${shared.title()}</a><small>Until @template.part.time(shared.link().expiresAt(), "moment")</small></div>
            @template.people.withdraw(frame, "link/" + shared.link().id(), "the link to " + shared.title())
          </li>
        @endfor
        @for(var artifact : page.published())
          <li>
            <div><a href="${artifact.path()}">${artifact.title()}</a><small>${artifact.path()}</small></div>
            @template.people.withdraw(frame, "artifact/" + artifact.slug(), artifact.title())
          </li>
        @endfor
      </ul>
    </section>
  @endif
`)
