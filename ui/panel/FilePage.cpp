#include "ui/panel/FilePage.h"

#include "ui/highlight/Highlighter.h"
#include "ui/textview/DocumentView.h"
#include "ui/widgets/Button.h"

#include <QBoxLayout>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {

FilePage::FilePage(SessionConnection &session, Highlighter &highlighter, const FileContent &file)
    : DocumentPage(session)
    , m_highlighter(highlighter)
    , m_file{file.path, file.name}
    , m_edit(Button::withIcon(u"pencil"_s, tr("Open in your editor"), u"openInEditor"_s))
{
    toolLayout().addWidget(m_edit);
    connect(m_edit, &Button::clicked, this, &FilePage::openInEditor);
}

PanelPage::Label FilePage::label() const
{
    return {{u"file"_s},
            m_file.path.section(u'/', -1),
            m_file.place == Place::Draft ? tr("draft") : QString(),
            &Theme::accent,
            m_file.name};
}

void FilePage::present(const FileContent &file, int line)
{
    const bool isNewText = std::exchange(m_file, file).text != file.text || m_revision == 0;
    m_edit->setToolTip(file.place == Place::Draft
                           ? tr("Open the real file, without the draft's changes, in your editor")
                           : tr("Open in your editor"));
    showNotice({});
    emit labelChanged();
    m_wantedLine = line > 0 ? line : m_wantedLine;
    if (!isNewText) {
        goToWantedLine();
        return;
    }
    const auto index = [bytes = file.text] {
        PagedText text;
        text.append(bytes);
        return text;
    };
    whenFinished(QtConcurrent::run(index), this, [this, revision = ++m_revision](const PagedText &text) {
        if (revision != m_revision)
            return;
        m_shownRevision = revision;
        document().setColours({});
        document().setText(text);
        goToWantedLine();
        if (m_file.text.size() <= Highlighter::maxTextLength)
            m_highlighter.request(this, 0, {m_file.path, {}, QString::fromUtf8(m_file.text)},
                                  [this, revision](const highlighting::Colours &colours) {
                                      if (revision == m_revision)
                                          document().setColours(colours);
                                  });
    });
}

void FilePage::goToWantedLine()
{
    if (m_wantedLine > 0 && m_shownRevision == m_revision)
        document().goToLine(std::exchange(m_wantedLine, 0));
}

void FilePage::openInEditor()
{
    emit editorRequested(m_file.path, int(document().currentLine()));
}

void FilePage::apply(const Event &event)
{
    if (event.as<ChangeHistoryUpdated>() || event.as<DraftChanged>() || event.as<ModeChanged>()
        || event.as<TurnEnded>() || event.as<Rewound>() || event.as<BranchChanged>()
        || (event.as<UserCommandUpdated>() && event.as<UserCommandUpdated>()->report))
        reload();
}

void FilePage::showEvent(QShowEvent *)
{
    if (m_revision > 0)
        reload();
}

void FilePage::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::ActivationChange && isActiveWindow())
        reload();
}

void FilePage::reload()
{
    m_isStale = m_isReloading;
    if (!isVisible() || std::exchange(m_isReloading, true))
        return;
    whenFinished(session().send(request::ViewFile{m_file.path}), this,
                 [this](const Result<FileContent> &file) {
                     m_isReloading = false;
                     if (file)
                         present(*file);
                     else
                         showNotice(tr("This is the file as it was. %1").arg(file.error().message));
                     if (m_isStale)
                         reload();
                 });
}

void FilePage::sendSelectionToChat()
{
    const auto [first, last] = document().selectedLines();
    const QString lines = first == last ? QString::number(first) : u"%1-%2"_s.arg(first).arg(last);
    attach(m_file.name + u':' + lines, document().extentOfLines(first, last));
}

} // namespace systole
