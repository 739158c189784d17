#include "ui/team/TeamPresenter.h"

#include "ui/composer/Composer.h"
#include "ui/team/AttemptsDialog.h"
#include "ui/team/ComparisonDialog.h"
#include "ui/team/TeammatePage.h"

#include <QStackedWidget>

using namespace Qt::StringLiterals;

namespace systole {

TeamPresenter::TeamPresenter(const Parts &parts)
    : m_parts(parts)
{
    parts.attemptsButton.setObjectName(u"compareAttempts"_s);
    parts.attemptsButton.hide();
    connect(&parts.attemptsButton, &Button::clicked, this, &TeamPresenter::compare);
}

void TeamPresenter::apply(const Event &event)
{
    if (const auto *changed = event.as<TeamChanged>())
        present(changed->members);
    else if (const auto *nested = event.as<TeammateEvent>())
        pageOf(nested->name)->apply(*nested->event);
    else if (const auto *model = event.as<ModelChanged>())
        m_model = *model;
    else if (const auto *measured = event.as<ContextMeasured>())
        m_contextTokens = measured->tokens;
}

QString TeamPresenter::shownName() const
{
    return m_pages.key(qobject_cast<TeammatePage *>(m_parts.pages.currentWidget()));
}

void TeamPresenter::show(const QString &name)
{
    const bool isMember = std::ranges::count(m_members, name, &TeammateStatus::name) > 0;
    if (isMember)
        m_parts.session.send(request::LoadTeammateChat{name});
    m_parts.pages.setCurrentWidget(isMember ? pageOf(name) : m_parts.pages.widget(0));
    (isMember ? m_parts.pages.currentWidget() : &m_parts.composer)->setFocus();
    emit shownChanged();
}

void TeamPresenter::showNext()
{
    const auto shown = std::ranges::find(m_members, shownName(), &TeammateStatus::name);
    show(m_members.value(shown == m_members.end() ? 0 : shown - m_members.begin() + 1).name);
}

void TeamPresenter::openAttempts()
{
    if (attempts().isEmpty())
        askForAttempts();
    else
        compare();
}

QList<TeammateStatus> TeamPresenter::attempts() const
{
    QList<TeammateStatus> found = m_members;
    found.removeIf([](const TeammateStatus &member) { return !member.attempt; });
    return found;
}

void TeamPresenter::present(const QList<TeammateStatus> &members)
{
    const QList<TeammateStatus> before = attempts();
    m_members = members;
    for (const QString &name : m_pages.keys()) {
        const auto member = std::ranges::find(members, name, &TeammateStatus::name);
        if (member != members.end()) {
            m_pages[name]->present(*member);
            continue;
        }
        if (name == shownName())
            show({});
        delete m_pages.take(name);
    }
    if (attempts().size() != before.size())
        delete m_comparison;
    presentAttempts();
    if (std::ranges::any_of(before, &TeammateStatus::isBusy)
        && std::ranges::none_of(attempts(), &TeammateStatus::isBusy))
        emit attemptsEnded();
}

void TeamPresenter::presentAttempts()
{
    const QList<TeammateStatus> all = attempts();
    const int working = std::ranges::count_if(all, &TeammateStatus::isBusy);
    Button &button = m_parts.attemptsButton;
    button.setText(working > 0 ? tr("%n attempt(s) at work. Compare", nullptr, working)
                               : tr("%n attempt(s) to pick from. Compare", nullptr, all.size()));
    button.setLeadingIcon(working > 0 ? Icon{u"spinner"_s, &Theme::accent}
                                      : Icon{u"branch"_s, &Theme::amber});
    button.setVisible(!all.isEmpty());
    if (m_comparison)
        m_comparison->present(all);
}

TeammatePage *TeamPresenter::pageOf(const QString &name)
{
    if (m_pages.contains(name))
        return m_pages[name];
    auto *page = m_pages[name] = new TeammatePage(m_parts.highlighter);
    m_parts.pages.addWidget(page);
    if (const auto member = std::ranges::find(m_members, name, &TeammateStatus::name);
        member != m_members.end())
        page->present(*member);
    connect(page, &TeammatePage::left, this, [this] { show({}); });
    connect(page, &TeammatePage::stopRequested, this,
            [this, name] { m_parts.session.send(request::StopJob{name}); });
    connect(page, &TeammatePage::promptSent, this, [this, page, name](const Prompt &prompt) {
        whenFinished(m_parts.session.send(request::TellTeammate{name, prompt}), page,
                     [page, prompt](const Result<Done> &sent) {
                         if (sent)
                             return;
                         page->apply({{}, Warning{sent.error().message}});
                         page->apply({{}, PromptsReturned{{prompt}}});
                     });
    });
    emit chatCreated(&page->chatView());
    return page;
}

void TeamPresenter::askForAttempts()
{
    show({});
    auto *dialog = new AttemptsDialog({m_parts.composer.prompt(), m_model.model.fullName(), m_model.providers,
                                       m_contextTokens, m_parts.listModels},
                                      &m_parts.pages);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    whenFinished(m_parts.session.send(request::SuggestChecks()), dialog,
                 [dialog](const Result<QStringList> &commands) {
                     dialog->suggestCheck(commands.value_or(QStringList()).value(0));
                 });
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        const request::StartAttempts wanted = dialog->wanted();
        m_parts.composer.takePrompt();
        whenFinished(m_parts.session.send(wanted), this, [this, wanted](const Result<Done> &started) {
            if (started) {
                compare();
                return;
            }
            m_parts.composer.restore(wanted.prompt);
            emit warned(started.error().message);
        });
    });
    dialog->open();
}

void TeamPresenter::compare()
{
    if (attempts().isEmpty())
        return;
    if (!m_comparison || !m_comparison->isVisible()) {
        m_comparison = new ComparisonDialog(m_parts.session, m_parts.root, attempts(), m_parts.highlighter,
                                            &m_parts.pages);
        m_comparison->setAttribute(Qt::WA_DeleteOnClose);
        connect(m_comparison, &ComparisonDialog::chatRequested, this, &TeamPresenter::show);
        connect(m_comparison, &ComparisonDialog::decided, this, [this](const request::TakeAttempts &wanted) {
            show({});
            whenFinished(m_parts.session.send(wanted), this, [this](const Result<Done> &taken) {
                if (!taken)
                    emit warned(taken.error().message);
            });
        });
    }
    m_comparison->bringForward();
}

} // namespace systole
