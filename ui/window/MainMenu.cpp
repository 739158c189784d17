#include "ui/window/MainMenu.h"

#include "ui/widgets/QuickPick.h"
#include "ui/widgets/Widgets.h"

#include <QActionGroup>
#include <QApplication>
#include <QMetaEnum>

using namespace Qt::StringLiterals;

namespace systole {

namespace {

/// Returns a menu's text without its mnemonic, which a translation may write as "(&F)", and without its key.
QString titleOf(const QString &text)
{
    static const QRegularExpression markup(uR"(\(&\w\)|&|\t.*)"_s);
    return QString(text).remove(markup);
}

} // namespace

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
    addPanelMenu();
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
    menu->addActions({action(WindowCommand::Rename), action(WindowCommand::Pin)});
    for (const SessionCommand command :
         {SessionCommand::Find, SessionCommand::Rewind, SessionCommand::Inspect, SessionCommand::Export})
        menu->addAction(m_sessionActions.value(command));
    menu->addSeparator();
    menu->addActions(
        {action(WindowCommand::Archive), action(WindowCommand::Close), action(WindowCommand::Delete)});
    menu->popup(topRight - QPoint(menu->sizeHint().width(), 0));
}

void MainMenu::showPalette()
{
    QList<QAction *> commands;
    QList<QuickPick::Item> items;
    for (QMenu *menu : findChildren<QMenu *>()) {
        emit menu->aboutToShow();
        for (QAction *entry : menu->actions()) {
            if (entry->isSeparator() || entry->menu() || entry->parent() != menu
                || entry == action(WindowCommand::CommandPalette))
                continue;
            const QString key = entry->shortcut().isEmpty()
                ? entry->text().section(u'\t', 1)
                : entry->shortcut().toString(QKeySequence::NativeText);
            items.append({QString::number(commands.size()), titleOf(entry->text()), titleOf(menu->title()),
                          key, entry->isEnabled()});
            commands.append(entry);
        }
    }
    connect(QuickPick::open(this, tr("Type a command"), items), &QuickPick::picked, this,
            [commands](const QString &index) { commands.at(index.toInt())->trigger(); });
}

QStringList MainMenu::applyKeys(const QMap<QString, QString> &chosen)
{
    const QMap<QString, QList<QKeySequence>> keys = keysInEffect(m_bindings, chosen);
    for (const auto &[name, sequences] : keys.asKeyValueRange())
        findChild<QAction *>(name)->setShortcuts(sequences);
    QStringList problems;
    for (const auto &[name, key] : chosen.asKeyValueRange()) {
        if (!keys.contains(name))
            problems.append(tr("The setting “keybindings” names “%1”, which is no command.").arg(name));
        else if (keys.value(name).value(0) != QKeySequence(key, QKeySequence::PortableText))
            problems.append(
                tr("The setting “keybindings” gives “%1” the key “%2”, which is not valid or is taken.")
                    .arg(name, key));
    }
    return problems;
}

void MainMenu::addFileMenu()
{
    QMenu *menu = addMenu(tr("&File"));
    add(menu, tr("&New Session"), WindowCommand::NewSession, QKeySequence::New);
    add(menu, tr("&Open Folder…"), WindowCommand::OpenFolder, QKeySequence::Open);
    add(menu, tr("Open &Remote…"), WindowCommand::OpenRemote, Qt::CTRL | Qt::SHIFT | Qt::Key_O);

    add(menu, tr("Re&connect"), WindowCommand::Reconnect);

    add(menu, tr("&Lend My API Key…"), WindowCommand::LendKey);
    add(menu, tr("&Go to File…"), SessionCommand::GoToFile, Qt::CTRL | Qt::Key_P);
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
    add(menu, tr("Command &Palette…"), WindowCommand::CommandPalette, Qt::CTRL | Qt::SHIFT | Qt::Key_P);
    menu->addSeparator();
    add(menu, tr("&Sessions"), WindowCommand::ToggleSessions, Qt::CTRL | Qt::Key_B)->setCheckable(true);
    add(menu, tr("&Changes and Activity"), WindowCommand::TogglePanels, Qt::CTRL | Qt::Key_J)
        ->setCheckable(true);
    menu->addSeparator();
    add(menu, tr("Go to the C&omposer"), SessionCommand::FocusComposer, Qt::CTRL | Qt::Key_1);
    add(menu, tr("Go to the C&hat"), SessionCommand::FocusChat, Qt::CTRL | Qt::Key_2);
    add(menu, tr("Go to Cha&nges"), SessionCommand::FocusChanges, Qt::CTRL | Qt::Key_3);
    add(menu, tr("Go to &Activity"), SessionCommand::FocusActivity, Qt::CTRL | Qt::Key_4);
    add(menu, tr("Go to the Bottom Pan&el"), SessionCommand::FocusPanel, Qt::CTRL | Qt::Key_5);
    menu->addSeparator();
    add(menu, tr("Lar&ger Text"), WindowCommand::LargerText, Qt::CTRL | Qt::Key_Plus)->setAutoRepeat(true);
    m_bindings.last().defaultKeys.append(Qt::CTRL | Qt::Key_Equal); // On many keyboards, "+" needs Shift.
    add(menu, tr("S&maller Text"), WindowCommand::SmallerText, Qt::CTRL | Qt::Key_Minus)->setAutoRepeat(true);
    add(menu, tr("No&rmal Text Size"), WindowCommand::NormalText, Qt::CTRL | Qt::Key_0);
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
    add(menu, tr("Tr&y Several Attempts…"), SessionCommand::Attempts, Qt::CTRL | Qt::SHIFT | Qt::Key_Y);

    add(menu, tr("Ne&xt Teammate"), SessionCommand::NextTeammate, Qt::CTRL | Qt::SHIFT | Qt::Key_T);
    menu->addSeparator();
    QMenu *modes = menu->addMenu(tr("Mode and Mode&l"));
    add(modes, tr("&Next Mode"), SessionCommand::NextMode, Qt::CTRL | Qt::Key_Period);
    add(modes, tr("&Ask Mode"), SessionCommand::AskMode, Qt::ALT | Qt::Key_1);
    add(modes, tr("&Draft Mode"), SessionCommand::DraftMode, Qt::ALT | Qt::Key_2);
    add(modes, tr("Accept &Edits Mode"), SessionCommand::AcceptEditsMode, Qt::ALT | Qt::Key_3);
    add(modes, tr("A&uto Mode"), SessionCommand::AutoMode, Qt::ALT | Qt::Key_4);
    add(modes, tr("&Plan Mode"), SessionCommand::PlanMode, Qt::ALT | Qt::Key_5);
    modes->addSeparator();
    add(modes, tr("Choose the &Model and Effort…"), SessionCommand::ChooseModel,
        Qt::CTRL | Qt::SHIFT | Qt::Key_M);
    add(menu, tr("Edit the &Queued Message"), SessionCommand::EditQueued, Qt::ALT | Qt::Key_Up);
    add(menu, tr("&Edit the Last Message and Branch"), SessionCommand::EditLast, Qt::CTRL | Qt::Key_Up);
    add(menu, tr("Re&wind…"), SessionCommand::Rewind, Qt::CTRL | Qt::ALT | Qt::Key_Z);
    menu->addSeparator();
    add(menu, tr("&Next Open Session"), WindowCommand::NextSession, Qt::CTRL | Qt::Key_Tab);
    add(menu, tr("&Previous Open Session"), WindowCommand::PreviousSession,
        Qt::CTRL | Qt::SHIFT | Qt::Key_Tab);
    add(menu, tr("Next That Needs &Attention"), WindowCommand::NextAttention,
        Qt::CTRL | Qt::SHIFT | Qt::Key_J);
    menu->addSeparator();
    add(menu, tr("Rena&me…"), WindowCommand::Rename);
    add(menu, tr("Pin to the &Top"), WindowCommand::Pin)->setCheckable(true);
    add(menu, tr("Arc&hive"), WindowCommand::Archive)->setCheckable(true);
    add(menu, tr("&Close"), WindowCommand::Close, Qt::CTRL | Qt::Key_W);
    add(menu, tr("&Delete…"), WindowCommand::Delete);
}

void MainMenu::addPanelMenu()
{
    QMenu *menu = addMenu(tr("&Panel"));
    add(menu, tr("&Terminal"), SessionCommand::Terminal, Qt::CTRL | Qt::Key_QuoteLeft);
    add(menu, tr("&New Terminal"), SessionCommand::NewTerminal, Qt::CTRL | Qt::SHIFT | Qt::Key_N);
    add(menu, tr("Show a &Job's Log…"), SessionCommand::ShowJobLog, Qt::CTRL | Qt::SHIFT | Qt::Key_U);
    menu->addSeparator();
    add(menu, tr("Send the &Selection to the Chat"), SessionCommand::SendSelection,
        Qt::CTRL | Qt::SHIFT | Qt::Key_L);
    add(menu, tr("&Go to Line…"), SessionCommand::GoToLine, Qt::CTRL | Qt::Key_G);
    add(menu, tr("Open in Your &Editor"), SessionCommand::OpenInEditor, Qt::CTRL | Qt::Key_E);
    menu->addSeparator();
    add(menu, tr("Ne&xt Tab"), SessionCommand::NextTab, Qt::CTRL | Qt::Key_PageDown);
    add(menu, tr("&Previous Tab"), SessionCommand::PreviousTab, Qt::CTRL | Qt::Key_PageUp);
    add(menu, tr("&Close the Tab"), SessionCommand::CloseTab, Qt::CTRL | Qt::SHIFT | Qt::Key_W);
    menu->addSeparator();
    add(menu, tr("Show the &Bottom Panel"), SessionCommand::TogglePanel)->setCheckable(true);
    add(menu, tr("&Maximize or Restore the Panel"), SessionCommand::MaximizePanel,
        Qt::CTRL | Qt::SHIFT | Qt::Key_X);
}

void MainMenu::addToolsMenu()
{
    QMenu *menu = addMenu(tr("&Tools"));
    add(menu, tr("&Attach Files…"), SessionCommand::Attach, Qt::CTRL | Qt::SHIFT | Qt::Key_A);
    add(menu, tr("Conte&xt and Cost…"), SessionCommand::Inspect, Qt::CTRL | Qt::Key_I);
    add(menu, tr("&Compact the Conversation"), SessionCommand::Compact);
    add(menu, tr("Run a &Job…"), WindowCommand::Jobs);
    menu->addSeparator();
    add(menu, tr("&Permissions…"), WindowCommand::Permissions);
    add(menu, tr("MCP ser&vers…"), WindowCommand::Mcp);
    add(menu, tr("Memor&y…"), WindowCommand::Memory);
    add(menu, tr("&What Is in Effect…"), WindowCommand::SetUp);
    add(menu, tr("Providers and &Keys…"), WindowCommand::Providers);
}

void MainMenu::addHelpMenu()
{
    QMenu *menu = addMenu(tr("&Help"));
    add(menu, tr("&Slash Commands"), SessionCommand::ListCommands, Qt::Key_F1);
    add(menu, tr("&Keyboard Shortcuts…"), WindowCommand::Keys);
    add(menu, tr("Show &Log"), WindowCommand::ShowLog);
    add(menu, tr("&About Systole"), WindowCommand::About);
}

QAction *MainMenu::add(QMenu *menu, const QString &text, WindowCommand command, const QKeySequence &key)
{
    QAction *action = addBindable(
        menu, text, QMetaEnum::fromType<WindowCommand>().valueToKey(std::to_underlying(command)), key);
    connect(action, &QAction::triggered, this, [this, command] { emit windowCommandTriggered(command); });
    return m_windowActions[command] = action;
}

QAction *MainMenu::add(QMenu *menu, const QString &text, SessionCommand command, const QKeySequence &key)
{
    QAction *action = addBindable(
        menu, text, QMetaEnum::fromType<SessionCommand>().valueToKey(std::to_underlying(command)), key);
    connect(action, &QAction::triggered, this, [this, command] { emit sessionCommandTriggered(command); });
    return m_sessionActions[command] = action;
}

QAction *MainMenu::addBindable(QMenu *menu, const QString &text, const char *enumerator,
                               const QKeySequence &key)
{
    QString name = QString::fromLatin1(enumerator);
    name.front() = name.front().toLower();
    QAction *action = menu->addAction(text);
    action->setObjectName(name);
    action->setAutoRepeat(false);
    m_bindings.append(
        {name, titleOf(text), titleOf(menu->title()), key.isEmpty() ? QList<QKeySequence>() : QList{key}});
    return action;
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
