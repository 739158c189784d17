#include "ui/settings/WelcomePage.h"

#include "core/base/Text.h"
#include "ui/composer/ModelPicker.h"
#include "ui/settings/StepBadge.h"
#include "ui/theme/IconEngine.h"
#include "ui/theme/Widgets.h"

#include <QAction>
#include <QLineEdit>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using KeySource = Backend::KeySource;

QVBoxLayout *addStep(QGridLayout *grid, StepBadge *badge, const QString &title)
{
    const int gridRow = grid->rowCount();
    QVBoxLayout *layout = column(nullptr, {0, 1, 0, 26}, 8);
    layout->addWidget(new RunLabel({{title, uiFont(13, QFont::DemiBold)}}));
    grid->addWidget(badge, gridRow, 0);
    grid->addLayout(layout, gridRow, 1);
    return layout;
}

} // namespace

WelcomePage::WelcomePage(Backend &backend, const QString &modelId, QWidget *parent)
    : QWidget(parent)
    , m_backend(backend)
    , m_keyBadge(new StepBadge(1, true))
    , m_folderBadge(new StepBadge(2, false))
    , m_key(new QLineEdit)
    , m_test(new Button(tr("Test connection")))
    , m_storage(new TextLabel({}, uiFont(12)))
    , m_outcome(new Surface(nullptr))
    , m_outcomeTitle(new RunLabel)
    , m_outcomeText(new TextLabel({}, uiFont(12)))
    , m_open(new Button({}, Button::Look::Primary))
    , m_problem(new TextLabel({}, uiFont(), &Theme::red))
{
    auto *content = new QWidget;
    content->setFixedWidth(624);
    auto *grid = new QGridLayout(content);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(12);
    grid->setVerticalSpacing(0);
    auto *logo = new RunLabel({Run::of({u"logo"_s, &Theme::accent, 28})});
    logo->setFixedSize(28, 32);
    grid->addWidget(logo, 0, 0);
    grid->addWidget(new TextLabel(tr("Welcome to Systole"), uiFont(24, QFont::DemiBold), &Theme::text), 0, 1);
    auto *subtitle = new TextLabel(
        tr("Connect a model and open a project. You can change all of this later in Settings."));
    subtitle->setContentsMargins(0, 6, 0, 32);
    grid->addWidget(subtitle, 1, 1);
    addKeyStep(grid, modelId);
    addFolderStep(grid);

    QVBoxLayout *layout = column(this, {16, 16, 16, 16});
    layout->addStretch(2);
    layout->addWidget(content, 0, Qt::AlignHCenter);
    layout->addStretch(3);
    setFocusProxy(m_key);
}

void WelcomePage::addKeyStep(QGridLayout *grid, const QString &modelId)
{
    m_key->setObjectName(u"apiKey"_s);
    m_key->setAccessibleName(tr("API key"));
    m_key->setFont(codeFont());
    m_key->setEchoMode(QLineEdit::Password);
    QAction *reveal = m_key->addAction(toQIcon({u"eye"_s}), QLineEdit::TrailingPosition);
    reveal->setText(tr("Show or hide the key"));
    m_test->setObjectName(u"testConnection"_s);
    m_test->setHeight(32);
    m_storage->setObjectName(u"keyStorage"_s);
    m_outcomeText->setObjectName(u"connectionOutcome"_s);
    m_modelPicker = new ModelPicker(modelId);

    QHBoxLayout *entry = row(nullptr, {}, 8);
    entry->addWidget(m_key, 1);
    entry->addWidget(m_test);
    QHBoxLayout *storage = row(nullptr, {}, 6);
    storage->addWidget(new RunLabel({Run::of({u"lock"_s, &Theme::faint, 12})}), 0, Qt::AlignTop);
    storage->addWidget(m_storage, 1);
    QHBoxLayout *outcome = row(m_outcome, {12, 4, 4, 4}, 8);
    m_outcome->setMinimumHeight(36);
    outcome->addWidget(m_outcomeTitle);
    outcome->addWidget(m_outcomeText, 1);
    outcome->addWidget(m_modelPicker);

    QVBoxLayout *step = addStep(grid, m_keyBadge, tr("Add your Anthropic API key"));
    step->addLayout(entry);
    step->addLayout(storage);
    step->addWidget(m_outcome);

    connect(reveal, &QAction::triggered, this, [this] {
        m_key->setEchoMode(m_key->echoMode() == QLineEdit::Password ? QLineEdit::Normal
                                                                    : QLineEdit::Password);
    });
    connect(m_key, &QLineEdit::textChanged, this, &WelcomePage::refresh);
    connect(m_key, &QLineEdit::returnPressed, m_test, &Button::click);
    connect(m_test, &Button::clicked, this, &WelcomePage::testConnection);
    connect(m_modelPicker, &ModelPicker::picked, this, [this](const QString &id) {
        const QFuture<Result<void>> saving = m_backend.saveSetting(UserSetting::model(id));
        emit saveStarted(saving);
        whenFinished(saving, this, [this](const Result<void> &saved) {
            if (!saved)
                showProblem(saved.error().message);
        });
    });
}

void WelcomePage::addFolderStep(QGridLayout *grid)
{
    m_open->setObjectName(u"openFolder"_s);
    m_open->setHeight(32);
    m_open->setLeadingIcon({u"folder"_s, &Theme::onAccent});
    m_problem->setObjectName(u"problem"_s);
    m_problem->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QHBoxLayout *actions = row(nullptr, {}, 12);
    actions->addWidget(m_open);
    actions->addWidget(new RunLabel({Run::hint(tr("or drop a folder on this window"))}), 1);

    QVBoxLayout *step = addStep(grid, m_folderBadge, tr("Open a folder"));
    step->addWidget(new TextLabel(tr("Edits wait for your review before they reach the disk.")));
    step->addLayout(actions);
    step->addWidget(m_problem);

    connect(m_open, &Button::clicked, this, [this] {
        commitKey();
        if (m_destination.isEmpty())
            emit folderRequested();
        else
            emit continueRequested();
    });
}

void WelcomePage::present(const QUrl &server, KeySource keySource, const QString &destination)
{
    m_server = server;
    m_keySource = keySource;
    m_destination = destination;
    m_committedKey.clear();
    m_key->clear();
    m_outcome->hide();
    m_problem->hide();
    refresh();
}

void WelcomePage::showProblem(const QString &text)
{
    m_problem->setText(text);
    m_problem->show();
}

void WelcomePage::commitKey()
{
    const QString key = m_key->text().trimmed();
    if (key.isEmpty() || std::exchange(m_committedKey, key) == key)
        return;
    whenFinished(m_backend.setKey(m_server, key), this, [this](const Result<void> &stored) {
        m_keySource = stored ? KeySource::Keychain : KeySource::ThisRun;
        refresh();
        if (!stored)
            emit keyNotStored(u"%1 (%2)"_s.arg(m_storage->text(), stored.error().message));
    });
}

void WelcomePage::testConnection()
{
    m_outcome->hide();
    m_test->setEnabled(false);
    const QString key = m_key->text().trimmed();
    whenFinished(
        m_backend.testKey(m_server, key), this,
        [this, key](const std::expected<Milliseconds, ModelError> &answer) {
            refresh();
            if (key != m_key->text().trimmed())
                return;
            showOutcome(
                answer ? tr("%1 answered in %2 ms").arg(m_server.host(), QString::number(answer->count()))
                       : answer.error().explanation(),
                answer.has_value());
            if (answer) {
                commitKey();
                m_open->setFocus();
            }
        });
}

void WelcomePage::showOutcome(const QString &text, bool good)
{
    const Token tone = good ? &Theme::green : &Theme::red;
    m_outcome->setBox(good ? &Theme::addBg : &Theme::delBg, nullptr, 6);
    m_outcomeTitle->setRuns(
        {Run::of({good ? u"check-circle"_s : u"alert"_s, tone}),
         {good ? tr("Connected") : tr("Not connected"), uiFont(12, QFont::DemiBold), tone}});
    m_outcomeText->setText(text);
    m_modelPicker->setVisible(good);
    m_outcome->show();
}

void WelcomePage::refresh()
{
    const bool hasKey = m_keySource != KeySource::None;
    const bool canGoOn = hasKey || !isBlank(m_key->text());
    m_keyBadge->setState(hasKey ? StepBadge::State::Done : StepBadge::State::Current);
    m_folderBadge->setState(canGoOn ? StepBadge::State::Current : StepBadge::State::Ahead);
    m_key->setPlaceholderText(hasKey ? tr("A key is set. Paste another to replace it") : u"sk-ant-…"_s);
    m_test->setEnabled(canGoOn);
    m_open->setEnabled(canGoOn);
    m_open->setKeyHint(m_destination.isEmpty() ? tr("Ctrl+O") : QString());
    m_open->setText(m_destination.isEmpty() ? tr("Open folder…")
                                            : tr("Continue to %1").arg(abridged(m_destination, 30)));

    m_storage->setToken(m_keySource == KeySource::ThisRun ? &Theme::amber : &Theme::faint);
    if (m_keySource == KeySource::ThisRun)
        m_storage->setText(
            tr("There is no system keychain to keep the key in, so it lasts for this run only."));
    else if (m_keySource == KeySource::Environment)
        m_storage->setText(
            tr("The key comes from ANTHROPIC_API_KEY, which wins over the keychain at each start."));
    else
        m_storage->setText(tr("Kept in the system keychain, never in a settings file."));
}

} // namespace systole
