#include "ui/window/PanelController.h"

#include "ui/composer/FuzzyMatch.h"
#include "ui/panel/BottomPanel.h"
#include "ui/panel/FilePage.h"
#include "ui/panel/TerminalPage.h"
#include "ui/widgets/QuickPick.h"

#include <QSplitter>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxOfferedFiles = 100;

/// Splits a typed "name:12" into its name and its line.
FilePlace typedPlace(const QString &query)
{
    static const QRegularExpression withLine(uR"(\A(.*?):(\d{0,9})(?::\d*)?\z)"_s);
    const QRegularExpressionMatch match = withLine.match(query);
    return match.hasMatch() ? FilePlace{match.captured(1), match.captured(2).toInt()} : FilePlace{query, 0};
}

QList<QuickPick::Item> filesMatching(const QStringList &files, const QString &query)
{
    const QString name = typedPlace(query).path;
    QList<QuickPick::Item> items;
    for (const QString &path : bestMatches(files, QString(name).remove(u' '), maxOfferedFiles)) {
        const qsizetype start = path.lastIndexOf(u'/') + 1;
        items.append({.key = path, .title = path.sliced(start), .detail = path.first(start)});
    }
    // The list leaves out ignored files and those outside the project.
    if (items.isEmpty() && !name.isEmpty())
        items.append({.key = name, .title = name, .detail = PanelController::tr("Open this path")});
    return items;
}

} // namespace

PanelController::PanelController(const Parts &parts)
    : m_parts(parts)
{
}

void PanelController::apply(const Event &event)
{
    if (const auto *changed = event.as<JobsChanged>()) {
        m_jobs = changed->jobs;
        m_jobs.removeIf([](const BackgroundJob &job) { return job.isSubagent; });
    }
    // What the user is typing must not go to a terminal that they have not just asked for.
    if (const auto *found = event.as<TerminalFound>()) {
        QWidget *focused = m_parts.splitter.window()->focusWidget();
        shownPanel().adoptTerminal(found->terminal);
        if (focused)
            focused->setFocus();
    }

    // A question must not wait unseen behind the panel.
    if (event.as<ApprovalRequested>())
        restore();
    if (m_panel)
        m_panel->apply(event);
}

std::optional<bool> PanelController::canRun(SessionCommand command) const
{
    using enum SessionCommand;
    switch (command) {
    case MaximizePanel:
    case NextTab:
    case PreviousTab:
    case CloseTab:
    case SendSelection:
        return page() != nullptr;
    case GoToLine:
        return qobject_cast<DocumentPage *>(page()) != nullptr;
    case OpenInEditor:
        return qobject_cast<FilePage *>(page()) != nullptr && m_parts.status.host.isEmpty();
    case ShowJobLog:
        return !m_jobs.isEmpty();
    default:
        return std::nullopt;
    }
}

bool PanelController::run(SessionCommand command)
{
    using enum SessionCommand;
    switch (command) {
    case Terminal:
        if (const auto *terminal = qobject_cast<TerminalPage *>(page());
            terminal && m_panel->containsFocus() && terminal->place() == place() && !terminal->hasEnded())
            hide();
        else
            shownPanel().showTerminal(place());
        break;
    case NewTerminal:
        shownPanel().addTerminal(place());
        break;
    case TogglePanel:
        if (isShown()) {
            hide();
            break;
        }
        [[fallthrough]];
    case FocusPanel:
        if (PanelPage *current = shownPanel().currentPage())
            current->setFocus();
        else
            m_panel->addTerminal(place());
        break;
    case MaximizePanel:
        toggleMaximized();
        break;
    case NextTab:
    case PreviousTab:
        m_panel->showNeighbour(command == NextTab ? 1 : -1);
        break;
    case CloseTab:
        m_panel->closeTab(page());
        break;
    case SendSelection:
        page()->sendSelectionToChat();
        break;
    case GoToLine:
        static_cast<DocumentPage *>(page())->askForLine();
        break;
    case OpenInEditor:
        static_cast<FilePage *>(page())->openInEditor();
        break;
    case GoToFile:
        pickFile();
        break;
    case ShowJobLog:
        pickJob();
        break;
    default:
        return runFind(command);
    }
    return true;
}

bool PanelController::runFind(SessionCommand command)
{
    using enum SessionCommand;
    if (!page() || !m_panel->containsFocus()
        || (command != Find && command != FindNext && command != FindPrevious))
        return false;
    if (command == Find)
        page()->find();
    else
        page()->stepFind(command == FindNext ? 1 : -1);
    return true;
}

void PanelController::openPlace(const FilePlace &place)
{
    whenFinished(m_parts.session.send(request::ViewFile{place.path}), this,
                 [this, place](const Result<FileContent> &file) {
                     if (file) {
                         shownPanel().showFile(*file, place.line);
                     } else {
                         restore();
                         emit warned(file.error().message);
                     }
                 });
}

void PanelController::openOutput(const OutputSource &source)
{
    shownPanel().showOutput(source, m_jobs);
}

void PanelController::openJob(const QString &id)
{
    if (const auto job = std::ranges::find(m_jobs, id, &BackgroundJob::id); job != m_jobs.end())
        openOutput({job->command, id});
}

void PanelController::pickFile()
{
    const auto files = m_parts.session.send(request::ListFiles());
    const auto search = [this, files](const QString &query) {
        return chainFuture(files, this, [query](const Result<QStringList> &listed) {
            return QtConcurrent::run(filesMatching, listed.value_or(QStringList()), query);
        });
    };
    connect(QuickPick::open(&m_parts.splitter, tr("Open a file by its name, or name:line"), search),
            &QuickPick::picked, this,
            [this](const QString &path, const QString &query) { openPlace({path, typedPlace(query).line}); });
}

void PanelController::pickJob()
{
    if (m_jobs.size() == 1) {
        openJob(m_jobs.first().id);
        return;
    }
    QList<QuickPick::Item> items;
    for (const BackgroundJob &job : std::as_const(m_jobs))
        items.append({job.id, job.command.simplified()});
    connect(QuickPick::open(&m_parts.splitter, tr("Choose a background job"), items), &QuickPick::picked,
            this, &PanelController::openJob);
}

bool PanelController::isShown() const
{
    return m_panel && !m_panel->isHidden();
}

QString PanelController::runningProgram() const
{
    return m_panel ? m_panel->runningProgram() : QString();
}

PanelPage *PanelController::page() const
{
    return isShown() ? m_panel->currentPage() : nullptr;
}

Place PanelController::place() const
{
    return m_parts.status.mode == PermissionMode::Draft ? Place::Draft : Place::Project;
}

BottomPanel &PanelController::shownPanel()
{
    if (isShown())
        return *m_panel;
    if (!m_panel) {
        m_panel = new BottomPanel(m_parts.session, m_parts.highlighter);
        m_parts.splitter.addWidget(m_panel);
        connect(m_panel, &BottomPanel::changed, this, &PanelController::changed);
        connect(m_panel, &BottomPanel::newTerminalRequested, this,
                [this] { run(SessionCommand::NewTerminal); });
        connect(m_panel, &BottomPanel::maximizeRequested, this, &PanelController::toggleMaximized);
        connect(m_panel, &BottomPanel::hideRequested, this, &PanelController::hide);
        connect(m_panel, &BottomPanel::placeActivated, this, &PanelController::openPlace);
        connect(m_panel, &BottomPanel::editorRequested, this, &PanelController::editorRequested);
        connect(m_panel, &BottomPanel::attachmentMade, this,
                [this](const QString &name, const QString &text) {
                    restore();
                    emit attachmentMade(name, text);
                });
    }
    m_panel->show();
    if (!m_parts.splitter.restoreState(m_parts.splitterState))
        m_parts.splitter.setSizes({6400, 3600});
    emit changed();
    return *m_panel;
}

void PanelController::hide()
{
    restore();
    if (m_panel->containsFocus())
        emit left();
    m_panel->hide();
    emit changed();
}

void PanelController::toggleMaximized()
{
    QWidget *chat = m_parts.splitter.widget(0);
    page()->setFocus();
    chat->setVisible(chat->isHidden());
}

void PanelController::restore() const
{
    m_parts.splitter.widget(0)->show();
}

} // namespace systole
