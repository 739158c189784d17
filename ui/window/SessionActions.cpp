#include "ui/window/SessionActions.h"

#include "core/platform/Files.h"
#include "core/platform/UserEditor.h"
#include "ui/activity/ContextInspector.h"
#include "ui/changes/RewindDialog.h"
#include "ui/widgets/DisplayText.h"

#include <QFileDialog>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QString fileNameFor(QString title)
{
    static const QRegularExpression unsafeCharacters(uR"([^\w -]+)"_s,
                                                     QRegularExpression::UseUnicodePropertiesOption);
    const QString name = title.replace(unsafeCharacters, u" "_s).left(60).simplified();
    return (name.isEmpty() ? u"Systole"_s : name) + u".md"_s;
}

} // namespace

SessionActions::SessionActions(const Parts &parts)
    : m_parts(parts)
{
}

void SessionActions::openRewind(const QString &pointId)
{
    if (m_parts.status.isBusy()) {
        emit warned(tr("The model is working. Stop it first, or wait."));
        return;
    }
    whenFinished(m_parts.session.send(request::ListRewindPoints()), this,
                 [this, pointId](const Result<QList<RewindPoint>> &points) {
                     if (!points || points->isEmpty()) {
                         emit warned(tr("There is no message to go back to."));
                         return;
                     }
                     auto *dialog = new RewindDialog(m_parts.session, *points, pointId, m_parts.status.root,
                                                     m_parts.highlighter, &m_parts.host);
                     dialog->setAttribute(Qt::WA_DeleteOnClose);
                     connect(dialog, &QDialog::accepted, this, &SessionActions::rewound);
                     dialog->open();
                 });
}

void SessionActions::openInspector()
{
    auto *dialog = new ContextInspector(m_parts.status.shownTitle(), &m_parts.host);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    const auto refresh = [this, dialog] {
        whenFinished(m_parts.session.send(request::InspectContext()), dialog,
                     [dialog](const Result<ContextReport> &report) {
                         if (report)
                             dialog->present(*report);
                     });
    };
    connect(&m_parts.session, &SessionConnection::eventEmitted, dialog, [refresh](const Event &event) {
        if (event.as<ContextMeasured>() || event.as<UsageChanged>())
            refresh();
    });
    refresh();
    dialog->open();
}

void SessionActions::exportChat()
{
    auto *dialog =
        new QFileDialog(&m_parts.host, tr("Export as Markdown"),
                        QDir::home().filePath(fileNameFor(m_parts.status.title)), tr("Markdown (*.md)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(u"md"_s);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString &path) {
        const auto save = [path](const Result<QString> &markdown) {
            return QtConcurrent::run(
                [=] { return markdown ? saveFile(path, markdown->toUtf8()) : fail(markdown); });
        };
        whenFinished(chainFuture(m_parts.session.send(request::Export{m_parts.status.title}), this, save),
                     this, [this, path](const Result<void> &saved) {
                         if (saved)
                             emit informed(tr("Exported to %1.").arg(withHomeAsTilde(path)));
                         else
                             emit warned(saved.error().message);
                     });
    });
    dialog->open();
}

void SessionActions::openLine(const QString &path, int line)
{
    // A path that another machine names must never open a file, or start a program, on this one.
    if (!m_parts.status.host.isEmpty()) {
        emit viewRequested({path, line});
        return;
    }
    whenFinished(QtConcurrent::run(openInEditor, m_parts.settings.editor, path, line, m_parts.status.root),
                 this, [this](const Result<void> &opened) {
                     if (!opened)
                         emit warned(opened.error().message);
                 });
}

} // namespace systole
