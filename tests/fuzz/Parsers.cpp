#include "tests/fuzz/Parsers.h"

#include "app/terminal/Emulator.h"
#include "core/auth/IdToken.h"
#include "core/base/Json.h"
#include "core/extensions/FrontMatter.h"
#include "core/extensions/MarkdownText.h"
#include "core/git/GitIndex.h"
#include "core/mcp/AuthDiscovery.h"
#include "core/mcp/ElicitationJson.h"
#include "core/mcp/McpLists.h"
#include "core/mcp/ToolSchema.h"
#include "core/model/ApiAdapter.h"
#include "core/model/SseParser.h"
#include "core/network/ProxyConnection.h"
#include "core/permissions/Rule.h"
#include "core/rpc/LineReader.h"
#include "core/rpc/Repeats.h"
#include "core/rpc/RpcJson.h"
#include "core/shell/ShellScript.h"
#include "core/transcript/RecordJson.h"
#include "core/transcript/Transcript.h"
#include "tests/fuzz/FileParsers.h"
#include "tests/support/Calls.h"
#include "tests/support/FakeClock.h"
#include "tests/support/Scratch.h"
#include "tests/support/ScriptedMcp.h"
#include "tests/support/Wire.h"

#include <QCoreApplication>
#include <QFile>
#include <QJsonDocument>
#include <QTcpServer>
#include <QTcpSocket>

using namespace Qt::StringLiterals;

namespace systole::testing {
namespace {

constexpr std::array apis{Api::Messages, Api::Responses, Api::ChatCompletions};

void feedSse(const QByteArray &bytes)
{
    const qsizetype cut = bytes.isEmpty() ? 0 : uchar(bytes.back()) * bytes.size() / 256;
    SseParser inPieces;
    const QByteArrayList first = inPieces.feed(bytes.first(cut)).value();
    require(SseParser().feed(bytes) == first + inPieces.feed(bytes.sliced(cut)).value(),
            "it is the same however it is split");
}

/// The byte 0xfe, which no UTF-8 text holds, resizes the terminal by the two bytes that follow.
void feedTerminal(const QByteArray &bytes)
{
    TerminalSize size{6, 12};
    Emulator emulator(size);
    for (const QByteArray &part : bytes.split('\xfe')) {
        if (part.size() > 1 && !bytes.startsWith(part)) {
            size = TerminalSize{uchar(part[0]) % 12, uchar(part[1]) % 24}.bounded();
            emulator.addInput(size);
        }
        emulator.addOutput(part);
        const TerminalFrame frame = emulator.takeFrame();
        require(frame.screen.size() == size.rows, "the screen has its size");
        require(frame.screenLine - frame.scrolledOut.size() >= frame.oldestLine,
                "no line is older than the oldest");
        for (const TerminalLine &line : frame.screen)
            require(line.columnOf(line.text().size()) <= size.columns, "each line fits");
    }
}

QByteArrayList terminalSeeds()
{
    return {
        "\x1b[1;38;5;3mab漢e\u0301😀\x1b[3b\r\n\t\x1b[2;5r\x1b[3L\x1b[2M\x1bM\x1b"
        "7\xfe"
        "ab\x1b"
        "8\x1b[J\x1b[4@\x1b[2P\x1b[3X",
        "\x1b[?1049h\x1b[?69h\x1b[2;9s\x1b[?6h\x1b[4h0123456789abcdef\x1b[9;9H\xfe"
        "cZ\x1b[2S\x1b[T\x1b[2'}\x1b['~\x1b[?1049l",
        "\x1b]0;title\x07\x1bP$qm\x1b\\\x1b#8\x1b(0q\x0e\x1bH\x1b[3g\x1b[2I\x1b[Z\x1b[6n\x1b[?7l\x1b[!p\x1b"
        "c\x1b[3J\xfe"
        "kk\n\n\n\n"};
}

void requireValidRequests(const QList<Record> &records)
{
    Projection projection;
    for (const Record &record : records)
        projection.add(record);
    for (const Api api : apis) {
        // The stored prompt prefix is left out, because it is rebuilt before any request.
        const QByteArray body = makeAdapter(api)->encode({.messages = projection.messages()});
        require(QJsonDocument::fromJson(body).isObject(), "a request comes of it");
    }
    QStringList open;
    for (const MessagePtr &message : projection.messages()) {
        require(message->result() ? open.removeOne(message->result()->callId) : open.isEmpty(),
                "calls and results pair up");
        for (const ToolCall &call : message->toolCalls())
            open.append(call.id);
    }
    require(open.isEmpty(), "each call has a result");
}

void feedAdapters(const QByteArray &bytes)
{
    for (const Api api : apis) {
        const Decoded decoded = Decoded::from(api, {bytes});
        if (!decoded.reply)
            continue;
        const Record record{.id = u"id"_s,
                            .content = std::make_shared<const Message>(decoded.reply->message)};
        const auto stored = recordFromJson(QJsonDocument::fromJson(toJson(recordToJson(record))).object());
        require(stored.has_value(), "a response can be stored");
        Projection projection;
        projection.add(*stored);
        require(
            QJsonDocument::fromJson(makeAdapter(api)->encode({.messages = projection.messages()})).isObject(),
            "a response can be sent back");
    }
}

void feedTranscript(const QByteArray &bytes)
{
    QList<Record> records;
    for (const QByteArray &line : bytes.split('\n')) {
        if (const auto record = recordFromJson(QJsonDocument::fromJson(line).object())) {
            records.append(*record);
            require(recordFromJson(recordToJson(*record)).has_value(), "a record can be written again");
        }
    }
    requireValidRequests(lastBranch(records));
}

void feedRules(const QByteArray &bytes)
{
    const QString text = QString::fromUtf8(bytes.left(300));
    const QString subject = text.section(u'\n', 1);
    for (const QString &written : splitRuleList(text.section(u'\n', 0, 0))) {
        for (const RuleEffect effect : {RuleEffect::Allow, RuleEffect::Deny}) {
            const Rule rule =
                Rule::parse({written, {}, u"/nowhere"_s}, effect, {u"/nowhere/p"_s, u"/nowhere/h"_s})
                    .value_or(Rule());
            rule.matchesPath(u"Read"_s, u"/nowhere/p/"_s + subject);
            rule.reachesInto(u"/nowhere"_s);
            rule.matchesCommand({.names = {subject}});
            rule.matchesSubject({.tool = u"WebFetch"_s, .subject = canonicalHost(subject)});
        }
    }
    std::ignore = parseFrontMatter(text);
    require(withCodeBlanked(text).size() == text.size() && withoutComments(text).size() <= text.size(),
            "positions hold");
}

class Loopback final : public McpTransport
{
public:
    bool isHttp() const override { return true; }
    QFuture<bool> send(const Outgoing &message) override
    {
        require(!message.json.contains('\n') && QJsonDocument::fromJson(message.json).isObject(),
                "a message is one line of JSON");
        return readyFuture(true);
    }
    QFuture<bool> close(const McpHeaders &) override { return readyFuture(true); }
};

void feedMcp(const QByteArray &bytes)
{
    FakeClock clock;
    auto *transport = new Loopback;
    McpPeer peer(std::unique_ptr<McpTransport>(transport), clock);
    const QFuture<McpListing> listing = listAll(peer, u"tools"_s);
    for (const QByteArray &line : bytes.split('\n')) {
        emit transport->received(line);
        QCoreApplication::processEvents();
    }
    const McpListing items = listing.isFinished() ? listing.result() : McpListing();
    for (const QByteArray &item : items.value_or(QByteArrayList())) {
        McpPromptInfo::from(item);
        const McpToolInfo tool = McpToolInfo::from(item, true).value_or(McpToolInfo());
        require(QJsonDocument::fromJson(schemaForModel(tool.schema))[u"type"] == u"object"_s,
                "a schema is one of an object");
        const McpHeaders headers = tool.headersFor(json("{'text': 'a\\nb'}"));
        for (const auto &[name, value] : headers.asKeyValueRange())
            require(!QByteArray(name + value).contains('\n'), "a header is one line");
    }
}

void feedSignIn(const QByteArray &bytes)
{
    const QString text = QString::fromUtf8(bytes);
    AuthChallenge::parse(text);
    require(!encodeForm(decodeForm(bytes)).contains('\n'), "a form is one line");
    require(!IdToken::verify(text, QJsonDocument::fromJson(bytes).object(), {}),
            "no token is valid unsigned");
    // The peer passes on only valid JSON.
    const auto form = QJsonDocument::fromJson(bytes).isObject() ? elicitationIn({}, bytes.trimmed())
                                                                : fail(ErrorKind::InvalidInput, {});
    ElicitationAnswer answer{ElicitationAnswer::Action::Accept};
    for (const FormField &field : form.value_or(ElicitationRequest()).fields)
        answer.values.append(field.initial);
    if (form && form->accepts(answer.values))
        elicitationResult(*form, answer);
}

void feedLink(const QByteArray &bytes)
{
    const qsizetype cut = bytes.size() / 3;
    LineReader inPieces;
    QByteArrayList lines = inPieces.feed(bytes.first(cut)).value();
    lines += inPieces.feed(bytes.sliced(cut)).value();
    require(LineReader().feed(bytes) == lines, "it is the same however it is split");
    Repeats repeats;
    for (const QByteArray &line : std::as_const(lines)) {
        if (const ClientMessage sent = decodeClientMessage(line); sent.content)
            require(decodeClientMessage(encodeMessage(sent.id, *sent.content)).content.has_value(),
                    "a request can be sent again");
        auto received = decodeEngineMessage(line);
        if (!received)
            continue;
        require(encodeMessage(*received).count('\n') == 1, "a message is one line");
        if (auto *event = std::get_if<SessionEvent>(&received->content))
            repeats.restoreIn(event->event);
    }
}

QByteArrayList linkSeeds()
{
    const FileChange change(u"/p/a"_s, FileState::file("a\nb\nc\n"), FileState::file("a\r\nB\r\nc"));
    const ReviewRequest review{
        .changes = {change, change}, .progress = {.comments = {{}}}, .renames = {{0, 1, 50, change}}};
    const auto message =
        std::make_shared<const Message>(Message{.blocks = {{Text{u"好"_s}}, {readCall(u"a"_s)}}});
    const auto history = std::make_shared<const QList<Event>>(QList<Event>{{{}, MessageRecorded{message}}});
    QByteArrayList seeds{
        encodeMessage(0, Initialize()) + encodeMessage(1, host::OpenSession())
            + encodeMessage(2, host::SaveSetting{UserSetting::textSize(9)}),
        encodeMessage(
            3, SessionRequest{u"s"_s, request::Decide{{.hunks = {{true}}, .rewrites = {{0, 0, {"a"}}}}}}),
        encodeMessage({1, RpcReply{1, SessionInfo{.settings = {.providers = {Provider()}}}}})
            + encodeMessage({2, RpcReply{2, fail(ErrorKind::Io, u"a"_s)}})
            + encodeMessage({3, SessionEnded()})};
    for (const EventData &data :
         QList<EventData>{ApprovalRequested{{.subject = review}}, HistoryLoaded{history},
                          DraftChanged{{change}}, TerminalUpdated{{}, {.screen = {{{{u"ab"_s, 2}}}}}}})
        seeds.append(encodeMessage({4, SessionEvent{u"s"_s, {{}, data}}}));
    return seeds;
}

/// The proxy has been granted no host, so it connects nowhere.
void feedProxy(const QByteArray &bytes)
{
    QTcpServer server;
    QTcpSocket client;
    client.setProxy(QNetworkProxy::NoProxy);
    require(server.listen(QHostAddress::LocalHost), "loopback works");
    client.connectToHost(QHostAddress::LocalHost, server.serverPort());
    require(client.waitForConnected() && server.waitForNewConnection(-1), "loopback works");
    new ProxyConnection(server.nextPendingConnection(), {}, &server);
    client.write(bytes.left(4096) + "\r\n\r\n");
    while (!client.canReadLine())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    require(client.readLine().startsWith("HTTP/1.1 40"), "the proxy refuses what was not granted");
}

void feedGitIndex(const QByteArray &bytes)
{
    const GitIndex index(bytes);
    for (const GitIndex::Entry &entry : index.entries())
        require(index.find(index.pathOf(entry)) == &entry, "each entry can be found");
}

QByteArrayList gitIndexSeeds()
{
    const Scratch scratch;
    scratch.shell(u"git init -q; mkdir d; touch a d/b d/c; git add -A; git update-index --skip-worktree a; "
                  "cp .git/index three; git update-index --index-version 4"_s);
    return {scratch.read(u"three"_s), scratch.read(u".git/index"_s)};
}

void feedShell(const QByteArray &bytes)
{
    const QString line = QString::fromUtf8(bytes);
    for (const ShellCommand &command :
         ShellScript::of(parseShell(line).value_or(Statements()), {}, {}).commands)
        require(command.start >= 0 && command.start + command.source.size() <= line.size(),
                "a command lies within its line");
}

QByteArrayList streams()
{
    QByteArrayList seeds;
    for (const Api api : apis)
        seeds.append(sseOf(api, {{Thinking{u"Hm"_s}}, {Text{u"<think>a</think>好"_s}}, {readCall(u"a"_s)}}));
    return seeds;
}

QByteArray mcpSeed()
{
    ScriptedMcp server(u"legacy"_s);
    return server.answer(json("{'id': 1, 'method': 'tools/list'}"))->first()
        + "\n[{\"id\":\"a\",\"method\":\"ping\"}]\n"
        + server.answer(json("{'id': 2, 'method': 'tools/list', 'params': {'cursor': ''}}"))->first();
}

} // namespace

void require(bool holds, const char *what)
{
    if (!holds)
        qFatal("It does not hold that %s", what);
}

QList<Parser> Parser::all()
{
    QFile stored(QStringLiteral(SYSTOLE_SOURCE_DIR "/tests/core/transcript/version-1.jsonl"));
    require(stored.open(QIODevice::ReadOnly), "the sources are there");
    return fileParsers()
        + QList<Parser>{
            {u"proxy"_s,
             feedProxy,
             {"CONNECT a.invalid:443 HTTP/1.1\r\nHost: a\r\n\r\n",
              "GET http://a:b@[::1]:1/c?d#e HTTP/1.0\nProxy-Connection: f\n\n"}},
            {u"sse"_s, feedSse, streams() << "id: 1\r\nretry: 5\rdata\n:\ndata:a\r\n\r\n"},
            {u"adapters"_s, feedAdapters, streams()},
            {u"transcript"_s, feedTranscript, {stored.readAll()}},
            {u"rules"_s,
             feedRules,
             {"Read(./src/**/*.{a,[b-d]}),Bash(git log:*) mcp__a__*\nsrc/x.a",
              "WebFetch(domain:*.a.b),Edit(~/x/)\nü.a.b.",
              "paths: [a, '*b']\ndescription: >\n  `c` <!-- d -->\n```"}},
            {u"shell"_s,
             feedShell,
             {"a[1]=(b) c \"${d:-`e`}\" <<-E | f $'g' 2>&1 &&\n\t$(h $((1)))\n\tE\n! i <(j) # k",
              "if [[ a =~ (b) ]]; then for c in d; do f() { case $c in e) ;; esac; }; done; fi"}},
            {u"git-index"_s, feedGitIndex, gitIndexSeeds()},
            {u"link"_s, feedLink, linkSeeds()},
            {u"terminal"_s, feedTerminal, terminalSeeds()},
            {u"sign-in"_s,
             feedSignIn,
             {R"(Bearer error="a\"b", scope=c, resource_metadata="https://d/e?f=g%20h&i=+")",
              R"({"keys":[{"kty":"RSA","n":"sXch","e":"AQAB"}],"requestedSchema":{"required":["a"],"properties":{"a":{"type":"integer","default":1,"maximum":2},"b":{"type":"array","items":{"anyOf":[{"const":"c"}]},"default":["c"]},"d":{"format":"date","default":"2027-01-01"}}}})"}},
            {u"mcp"_s, feedMcp, {mcpSeed()}}};
}

} // namespace systole::testing
