@import dev.sagan.web.notification.InstallPage
@import dev.sagan.web.page.Frame
@param Record frame
@param InstallPage page
@template.notification.frame(frame = frame, title = "Install", path = "/install", content = @`
  <section class="panel">
    <h2>1. Open Sagan on the phone</h2>
    @if(page.publicUrl() != null)
      <p>Go to <code>${page.publicUrl().toString()}/install</code> and sign in.</p>
    @elseif(frame instanceof Frame)
      <p>
        A phone needs an https address. With Tailscale on both, run <code>tailscale serve --bg 3100</code> on this machine, then start Sagan
        with <code>SAGAN_PUBLIC_URL</code> set to the address that it prints. <code>docs/phone.md</code> has this and other ways.
      </p>
    @else
      <p>Go to this page's address and sign in.</p>
    @endif
  </section>
  <section class="panel">
    <h2>2. Add it to the home screen</h2>
    <p id="installed" hidden>Sagan is installed on this device.</p>
    <dl class="facts" id="how">
      <dt>iPhone, iPad</dt><dd>In Safari: Share, then Add to Home Screen. Open Sagan from there, sign in, and come back to this page.</dd>
      <dt>Android, desktop</dt><dd>In the browser's menu: Install, or Add to Home screen. Push works without it too.</dd>
    </dl>
    <div class="buttons" id="offer" hidden><button class="btn" id="install">Install Sagan</button></div>
  </section>
  <section class="panel" id="push">
    <h2>3. Turn on push</h2>
    @template.notification.csrf(frame)
    <p id="push-state" role="status">Checking this browser. Push needs JavaScript.</p>
    <div class="buttons">
      <button class="btn solid" id="push-on" hidden>Turn on push</button>
      <button class="btn" id="push-test" hidden>Send a test</button>
      <button class="btn" id="push-off" hidden>Turn off</button>
    </div>
  </section>
  <script type="module" src="/static/install.js"></script>
`)
