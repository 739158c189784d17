#include "ui/panel/OutputPage.h"

#include "core/base/Text.h"
#include "ui/textview/DocumentView.h"
#include "ui/widgets/Button.h"

#include <QBoxLayout>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxPorts = 3;
/// A server says where it listens soon after its start.
constexpr qint64 rowsWithPorts = 2000;

} // namespace

OutputPage::OutputPage(SessionConnection &session, const OutputSource &source,
                       const QList<BackgroundJob> &jobs)
    : DocumentPage(session)
    , m_source(source)
    , m_stop(Button::withIcon(u"stop"_s, tr("Stop the job"), u"stopShownJob"_s))
{
    toolLayout().addWidget(m_stop);
    connect(m_stop, &Button::clicked, this,
            [this] { this->session().send(request::StopJob{m_source.outputId}); });
    setJobs(jobs);
    if (source.outputId.isEmpty()) {
        showText(source.text);
        return;
    }
    document().followEnd();
    readMore();
}

PanelPage::Label OutputPage::label() const
{
    return {m_isRunning ? Icon{u"spinner"_s, &Theme::accent} : Icon{u"list"_s},
            abridged(m_source.command.simplified(), 28), m_isRunning ? tr("job") : tr("output"),
            &Theme::faint, m_source.command};
}

void OutputPage::apply(const Event &event)
{
    if (const auto *grew = event.as<OutputGrew>(); grew && grew->outputId == m_source.outputId)
        readMore();
    else if (const auto *changed = event.as<JobsChanged>())
        setJobs(changed->jobs);
}

void OutputPage::setJobs(const QList<BackgroundJob> &jobs)
{
    const auto job = std::ranges::find(jobs, m_source.outputId, &BackgroundJob::id);
    m_isRunning = job != jobs.end();
    if (m_isRunning && job->port > 0)
        offerPort(QUrl(u"http://localhost:%1"_s.arg(job->port)));
    m_stop->setVisible(m_isRunning);
    for (Button *button : std::as_const(m_ports))
        button->setVisible(m_isRunning);
    emit labelChanged();
}

void OutputPage::offerPort(const QUrl &url)
{
    const int port = localPortOf(url);
    if (!m_isRunning || m_ports.contains(port) || m_ports.size() == maxPorts)
        return;
    auto *link = new Button(u"localhost:%1"_s.arg(port), Button::Look::Link);
    link->setObjectName(u"port"_s);
    link->setHeight(24);
    link->setToolTip(tr("Open this port of the job in your browser"));
    connect(link, &Button::clicked, this, [this, url] { openUrl(url); });
    toolLayout().insertWidget(int(m_ports.size()), link);
    m_ports.insert(port, link);
}

void OutputPage::showText(const QString &text)
{
    PagedText paged;
    paged.append(text.toUtf8());
    document().setText(paged);
}

OutputPage::Loaded OutputPage::load(PagedText text, const OutputPart &part)
{
    Loaded loaded;
    const qint64 firstNew = text.rowCount();
    text.append(part.lines);
    loaded.finished = text;
    const TextRows rows = text.rows();
    for (qint64 row = firstNew; row < std::min(rows.end, rowsWithPorts); ++row) {
        for (const TextLink &link : linksIn(rows.lineFrom(row, 1))) {
            if (const auto *url = std::get_if<QUrl>(&link.target); url && localPortOf(*url) > 0)
                loaded.localAddresses.append(*url);
        }
    }
    text.append(part.openLine);
    loaded.shown = text;
    return loaded;
}

void OutputPage::readMore()
{
    m_isStale = m_isReading;
    if (std::exchange(m_isReading, true))
        return;
    whenFinished(session().send(request::ReadOutput{m_source.outputId, m_offset}), this,
                 [this](const Result<OutputPart> &part) {
                     if (!part) {
                         showText(m_source.text);
                         showNotice(part.error().message);
                         return;
                     }
                     m_offset = part->nextOffset;
                     whenFinished(QtConcurrent::run(&OutputPage::load, m_finished, *part), this,
                                  [this, hasMore = part->hasMore](const Loaded &loaded) {
                                      m_finished = loaded.finished;
                                      document().setText(loaded.shown);
                                      for (const QUrl &url : loaded.localAddresses)
                                          offerPort(url);
                                      m_isReading = false;
                                      if (hasMore || m_isStale)
                                          readMore();
                                  });
                 });
}

} // namespace systole
