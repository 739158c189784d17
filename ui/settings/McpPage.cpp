#include "ui/settings/McpPage.h"

#include "ui/settings/McpServerDialog.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/MessageDialog.h"
#include "ui/widgets/SegmentSwitch.h"
#include "ui/widgets/SpanDelegate.h"

#include <QListWidget>
#include <QPlainTextEdit>
#include <QScrollBar>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using State = McpStatus::State;

} // namespace

McpPage::McpPage(QWidget *parent)
    : QWidget(parent)
    , m_list(new QListWidget)
    , m_signIn(new Button(tr("Sign in…"), Button::Look::Primary))
    , m_signOut(new Button(tr("Sign out")))
    , m_restart(new Button(tr("Restart")))
    , m_remove(new Button(tr("Remove")))
    , m_summary(new TextLabel({}, uiFont(12)))
    , m_detail(new SegmentSwitch(26))
    , m_text(makeOutputView(u"serverDetails"_s))
{
    auto *add = new Button(tr("Add…"));
    add->setObjectName(u"addServer"_s);
    m_signIn->setObjectName(u"signInToServer"_s);
    m_signOut->setObjectName(u"signOutOfServer"_s);
    m_restart->setObjectName(u"restartServer"_s);
    m_remove->setObjectName(u"removeServer"_s);
    m_summary->setObjectName(u"serverSummary"_s);
    m_detail->add(Detail::Tools, tr("Tools"), u"serverTools"_s);
    m_detail->add(Detail::Log, tr("Log"), u"serverLog"_s);
    m_detail->setValue(Detail::Tools);

    QHBoxLayout *bar = row(nullptr, {}, 8);
    bar->addWidget(
        new TextLabel(
            tr("They give the model more tools, and run outside the sandbox. Each session starts its own."),
            uiFont(12), &Theme::faint),
        1);
    for (Button *button : {add, m_restart, m_remove})
        bar->addWidget(button);
    QVBoxLayout *body = column(this, {}, 8);
    body->addLayout(bar);
    body->addWidget(makeList(), 1);
    QHBoxLayout *summary = row(nullptr, {}, 8);
    summary->addWidget(m_summary, 1);
    summary->addWidget(m_signIn, 0, Qt::AlignTop);
    summary->addWidget(m_signOut, 0, Qt::AlignTop);
    body->addLayout(summary);
    body->addWidget(m_detail, 0, Qt::AlignLeft);
    body->addWidget(makeDetails(), 1);

    connect(add, &Button::clicked, this, &McpPage::askForServer);
    connect(m_restart, &Button::clicked, this, [this] { emit restartRequested(current().name); });
    connect(m_signIn, &Button::clicked, this, [this] { emit signInRequested(current().name); });
    connect(m_signOut, &Button::clicked, this, [this] { emit signOutRequested(current().name); });
    connect(m_remove, &Button::clicked, this, &McpPage::askToRemove);
    connect(m_list, &QListWidget::currentRowChanged, this, &McpPage::refreshDetails);
    connect(m_detail, &SegmentSwitch::picked, this, &McpPage::refreshDetails);
    refreshDetails();
}

void McpPage::present(const QList<McpStatus> &servers)
{
    const bool listsNewServer = std::ranges::count(servers, m_serverToSelect, &McpStatus::name) > 0;
    const QString selected = listsNewServer ? std::exchange(m_serverToSelect, {}) : current().name;
    m_servers = servers;
    {
        const QSignalBlocker quiet(m_list);
        while (m_list->count() > servers.size())
            delete m_list->takeItem(0);
        while (m_list->count() < servers.size())
            m_list->addItem(QString());
        for (int index = 0; index < servers.size(); ++index) {
            m_list->item(index)->setText(servers[index].name + u' ' + stateSpan(servers[index].state).text);
            if (servers[index].name == selected || m_list->currentRow() < 0)
                m_list->setCurrentRow(index);
        }
    }
    m_list->viewport()->update();
    refreshDetails();
}

TextSpan McpPage::stateSpan(McpStatus::State state)
{
    const auto span = [](const QString &text, ColourRole tone) {
        return TextSpan{text, uiFont(12, QFont::Medium), tone};
    };
    switch (state) {
    case State::Starting:
        return span(tr("Starting"), &Theme::accent);
    case State::Ready:
        return span(tr("Ready"), &Theme::green);
    case State::Failed:
        return span(tr("Failed"), &Theme::red);
    case State::NeedsSignIn:
        return span(tr("Needs a sign-in"), &Theme::amber);
    case State::Untrusted:
        return span(tr("Not trusted"), &Theme::amber);
    case State::Off:
        break;
    }
    return span(tr("Off"), &Theme::faint);
}

McpStatus McpPage::current() const
{
    return m_servers.value(m_list->currentRow(), {.state = State::Off});
}

QWidget *McpPage::makeList()
{
    m_list->setObjectName(u"servers"_s);
    m_list->setAccessibleName(tr("MCP servers"));
    m_list->setItemDelegate(new SpanDelegate(
        28,
        [this](const QModelIndex &index) {
            const McpStatus server = m_servers.value(index.row());
            TextSpans right{stateSpan(server.state)};
            if (!server.tools.isEmpty())
                right.prepend(TextSpan::hint(tr("%n tool(s)", nullptr, server.tools.size())));
            return SpanDelegate::Content{
                {{server.name, uiFont(13, QFont::Medium)}, {server.target, codeFont(), &Theme::faint, 10}},
                right};
        },
        m_list));
    return boxed(m_list, {1, 6, 1, 6});
}

QWidget *McpPage::makeDetails()
{
    m_text->setWordWrapMode(QTextOption::WrapAnywhere);
    m_text->setPlaceholderText(tr("Nothing"));
    return boxed(m_text, {8, 4, 1, 4});
}

void McpPage::refreshDetails()
{
    const McpStatus server = current();
    m_restart->setEnabled(server.state != State::Off && server.state != State::Untrusted);
    m_remove->setEnabled(server.isRemovable);
    m_signIn->setVisible(
        server.offersSignIn
        && (server.state == State::NeedsSignIn || (server.state == State::Ready && !server.isSignedIn)));
    m_signOut->setVisible(server.isSignedIn);
    QStringList summary{server.problem, tr("From %1.").arg(withHomeAsTilde(server.place))};
    if (!server.signInAddress.isEmpty())
        summary = {tr("Waiting for you in the browser. If none has opened, visit the address below.")};

    else if (server.state == State::Untrusted)
        summary.first() = tr("It starts once you trust this folder, under Permissions.");
    else if (server.state == State::Ready)
        summary.last() += u' ' + tr("It speaks MCP %1.").arg(server.protocol);
    m_summary->setText(m_servers.isEmpty() ? tr("None yet. Add one here, or in a project's .mcp.json. They "
                                                "are listed while a session is open.")
                                           : summary.join(u'\n').trimmed());

    const bool isLog = m_detail->value<Detail>() == Detail::Log;
    const QString text = withInvisiblesShown(isLog                                ? server.log.trimmed()
                                                 : server.signInAddress.isEmpty() ? server.tools.join(u'\n')
                                                                                  : server.signInAddress);
    m_text->setAccessibleName(isLog ? tr("Log") : tr("Tools"));
    if (m_text->toPlainText() == text)
        return;
    m_text->setPlainText(text);
    if (isLog)
        m_text->moveCursor(QTextCursor::End);
}

void McpPage::askForServer()
{
    QStringList taken;
    std::ranges::transform(m_servers, std::back_inserter(taken), &McpStatus::name);
    auto *dialog = new McpServerDialog(taken, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &McpServerDialog::entered, this, [this](const QString &name, const UserSetting &setting) {
        m_serverToSelect = name;
        emit changed(setting);
    });
    dialog->open();
}

void McpPage::askToRemove()
{
    const QString name = current().name;
    MessageDialog::confirm(
        this, tr("Remove this server?"),
        tr("“%1” is taken out of your settings, with its variables and headers.").arg(name), tr("Remove"),
        [this, name] { emit changed(UserSetting::withoutMcpServer(name)); });
}

} // namespace systole
