#include "ui/window/MainMenu.h"

#include "ui/widgets/Widgets.h"

#include <QActionGroup>
#include <QApplication>

using namespace Qt::StringLiterals;

namespace systole {

MainMenu::MainMenu(QWidget *parent)
    : QMenuBar(parent)
{
    auto *brand = new SpanLabel(
        {TextSpan::of({u"logo"_s, &Theme::accent, 16}), {u"Systole"_s, uiFont(13, QFont::DemiBold)}});
    brand->setContentsMargins(16, 0, 10, 0);
    setCornerWidget(brand, Qt::TopLeftCorner);
    addFileMenu();
    addEditMenu();
    addViewMenu();
    addSessionMenu();
    addToolsMenu();
    addHelpMenu();
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget *, QWidget *focused) {
        if (focused && focused != this && focused->window() == window())
            m_edited = focused;
    });
}

void MainMenu::enableSessionCommands(const std::function<bool(SessionCommand)> &canRun)
{
    for (const auto &[command, action] : m_sessionActions.asKeyValueRange())
        action->setEnabled(canRun(command));
}

void MainMenu::showSessionMenu(const QPoint &topRight)
{
    auto *menu = new QMenu(this);
    menu->setObjectName(u"sessionMenu"_s);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(action(WindowCommand::Rename));
    for (const SessionCommand command :
         {SessionCommand::Find, SessionCommand::Rewind, SessionCommand::Inspect, SessionCommand::Export})
        menu->addAction(m_sessionActions.value(command));
    menu->addSeparator();
    menu->addActions({action(WindowCommand::Close), action(WindowCommand::Delete)});
    menu->popup(topRight - QPoint(menu->sizeHint().width(), 0));
}

void MainMenu::addFileMenu()
{
    QMenu *menu = addMenu(tr("&File"));
    add(menu, tr("&New Session"), WindowCommand::NewSession, QKeySequence::New);
    add(menu, tr("&Open Folder…"), WindowCommand::OpenFolder, QKeySequence::Open);
    add(menu, tr("&Export as Markdown…"), SessionCommand::Export, Qt::CTRL | Qt::SHIFT | Qt::Key_S);
    menu->addSeparator();
    add(menu, tr("&Settings…"), WindowCommand::Settings, Qt::CTRL | Qt::Key_Comma);
    menu->addSeparator();
    add(menu, tr("&Quit"), WindowCommand::Quit, Qt::CTRL | Qt::Key_Q);
}

void MainMenu::addEditMenu()
{
    QMenu *menu = addMenu(tr("&Edit"));
    addEditing(menu, tr("&Undo"), QKeySequence::Undo, "undo");
    addEditing(menu, tr("&Redo"), QKeySequence::Redo, "redo");
    menu->addSeparator();
    addEditing(menu, tr("Cu&t"), QKeySequence::Cut, "cut");
    addEditing(menu, tr("&Copy"), QKeySequence::Copy, "copy");
    addEditing(menu, tr("&Paste"), QKeySequence::Paste, "paste");
    addEditing(menu, tr("Select &All"), QKeySequence::SelectAll, "selectAll");
    menu->addSeparator();
    add(menu, tr("&Find…"), SessionCommand::Find, QKeySequence::Find);
    add(menu, tr("Find &Next"), SessionCommand::FindNext, Qt::Key_F3)->setAutoRepeat(true);
    add(menu, tr("Find Pre&vious"), SessionCommand::FindPrevious, Qt::SHIFT | Qt::Key_F3)
        ->setAutoRepeat(true);
    add(menu, tr("&Search All Sessions"), WindowCommand::SearchSessions, Qt::CTRL | Qt::Key_K);
}

void MainMenu::addViewMenu()
{
    QMenu *menu = addMenu(tr("&View"));
    add(menu, tr("&Sessions"), WindowCommand::ToggleSessions, Qt::CTRL | Qt::Key_B)->setCheckable(true);
    add(menu, tr("&Changes and Activity"), WindowCommand::TogglePanels, Qt::CTRL | Qt::Key_J)
        ->setCheckable(true);
    menu->addSeparator();
    add(menu, tr("Go to the C&omposer"), SessionCommand::FocusComposer, Qt::CTRL | Qt::Key_1);
    add(menu, tr("Go to the C&hat"), SessionCommand::FocusChat, Qt::CTRL | Qt::Key_2);
    add(menu, tr("Go to Cha&nges"), SessionCommand::FocusChanges, Qt::CTRL | Qt::Key_3);
    add(menu, tr("Go to &Activity"), SessionCommand::FocusActivity, Qt::CTRL | Qt::Key_4);
    menu->addSeparator();
    auto *themes = new QActionGroup(this);
    themes->addAction(add(menu, tr("S&ystem Theme"), WindowCommand::SystemTheme))->setCheckable(true);
    themes->addAction(add(menu, tr("&Light Theme"), WindowCommand::LightTheme))->setCheckable(true);
    themes->addAction(add(menu, tr("&Dark Theme"), WindowCommand::DarkTheme))->setCheckable(true);
}

void MainMenu::addSessionMenu()
{
    QMenu *menu = addMenu(tr("&Session"));
    add(menu, tr("&Review What Waits"), SessionCommand::Review, Qt::CTRL | Qt::Key_R);
    add(menu, tr("Review &Uncommitted Changes"), SessionCommand::ReviewUncommitted,
        Qt::CTRL | Qt::SHIFT | Qt::Key_R);
    add(menu, tr("Review This &Branch…"), SessionCommand::ReviewBranch);
    add(menu, tr("&Finish the Commit…"), SessionCommand::FinishCommit);
    add(menu, tr("D&iscard the Draft…"), SessionCommand::DiscardDraft);
    add(menu, tr("Send N&ow"), SessionCommand::SendNow, Qt::ALT | Qt::Key_Return);
    add(menu, tr("&Stop"), SessionCommand::Stop, Qt::Key_Escape);
    menu->addSeparator();
    add(menu, tr("Edit the &Queued Message"), SessionCommand::EditQueued, Qt::ALT | Qt::Key_Up);
    add(menu, tr("&Edit the Last Message and Branch"), SessionCommand::EditLast, Qt::CTRL | Qt::Key_Up);
    add(menu, tr("Re&wind…"), SessionCommand::Rewind, Qt::CTRL | Qt::ALT | Qt::Key_Z);
    menu->addSeparator();
    add(menu, tr("&Next Open Session"), WindowCommand::NextSession, Qt::CTRL | Qt::Key_Tab);
    add(menu, tr("&Previous Open Session"), WindowCommand::PreviousSession,
        Qt::CTRL | Qt::SHIFT | Qt::Key_Tab);
    menu->addSeparator();
    add(menu, tr("Rena&me…"), WindowCommand::Rename);
    add(menu, tr("&Close"), WindowCommand::Close, Qt::CTRL | Qt::Key_W);
    add(menu, tr("&Delete…"), WindowCommand::Delete);
}

void MainMenu::addToolsMenu()
{
    QMenu *menu = addMenu(tr("&Tools"));
    add(menu, tr("&Attach Files…"), SessionCommand::Attach, Qt::CTRL | Qt::SHIFT | Qt::Key_A);
    add(menu, tr("Conte&xt and Cost…"), SessionCommand::Inspect, Qt::CTRL | Qt::Key_I);
    add(menu, tr("&Compact the Conversation"), SessionCommand::Compact);
    menu->addSeparator();
    add(menu, tr("&Permissions…"), WindowCommand::Permissions);
    add(menu, tr("MCP ser&vers…"), WindowCommand::Mcp);
    add(menu, tr("Memor&y…"), WindowCommand::Memory);
    add(menu, tr("Providers and &Keys…"), WindowCommand::Providers);
}

void MainMenu::addHelpMenu()
{
    QMenu *menu = addMenu(tr("&Help"));
    add(menu, tr("&Slash Commands"), SessionCommand::ListCommands, Qt::Key_F1);
    add(menu, tr("Show &Log"), WindowCommand::ShowLog);
    add(menu, tr("&About Systole"), WindowCommand::About);
}

QAction *MainMenu::add(QMenu *menu, const QString &text, WindowCommand command, const QKeySequence &key)
{
    QAction *action =
        menu->addAction(text, key, this, [this, command] { emit windowCommandTriggered(command); });
    action->setAutoRepeat(false);
    return m_windowActions[command] = action;
}

QAction *MainMenu::add(QMenu *menu, const QString &text, SessionCommand command, const QKeySequence &key)
{
    QAction *action =
        menu->addAction(text, key, this, [this, command] { emit sessionCommandTriggered(command); });
    action->setAutoRepeat(false);
    return m_sessionActions[command] = action;
}

/// Adds an item that calls `slot` on the focused widget. `key` is only displayed, since each widget handles
/// that shortcut itself.
void MainMenu::addEditing(QMenu *menu, const QString &text, QKeySequence::StandardKey key, const char *slot)
{
    QAction *action = menu->addAction(text + u'\t' + QKeySequence(key).toString(QKeySequence::NativeText),
                                      this, [this, slot] { QMetaObject::invokeMethod(m_edited, slot); });
    connect(menu, &QMenu::aboutToShow, action, [this, action, signature = QByteArray(slot).append("()")] {
        action->setEnabled(m_edited && m_edited->metaObject()->indexOfSlot(signature.constData()) >= 0);
    });
}

} // namespace systole
