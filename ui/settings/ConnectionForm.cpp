#include "ui/settings/ConnectionForm.h"

#include "core/base/Text.h"
#include "ui/settings/DoctorDialog.h"
#include "ui/settings/PlanSignIn.h"
#include "ui/widgets/Button.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Widgets.h"

#include <QAction>
#include <QElapsedTimer>
#include <QLineEdit>

using namespace Qt::StringLiterals;

namespace systole {

ConnectionForm::ConnectionForm(Backend &backend, QWidget *parent)
    : QWidget(parent)
    , m_backend(backend)
    , m_addressLine(new QWidget)
    , m_keyLines(new QWidget)
    , m_plan(new PlanSignIn(backend))
    , m_address(new QLineEdit)
    , m_key(new QLineEdit)
    , m_test(new Button(tr("Test connection")))
    , m_storage(new TextLabel({}, uiFont(12)))
    , m_outcome(new Surface(nullptr))
    , m_outcomeTitle(new SpanLabel)
    , m_outcomeText(new TextLabel({}, uiFont(12)))
    , m_afterSuccess(new QWidget)
{
    m_address->setObjectName(u"address"_s);
    m_address->setAccessibleName(tr("The server's address"));
    m_address->setPlaceholderText(tr("The server's address, such as %1").arg(u"http://localhost:8080/v1"_s));
    m_address->setFont(codeFont());
    m_key->setObjectName(u"apiKey"_s);
    m_key->setAccessibleName(tr("API key"));
    m_key->setFont(codeFont());
    QAction *reveal = m_key->addAction(toQIcon({u"eye"_s}), QLineEdit::TrailingPosition);
    reveal->setText(tr("Show or hide the key"));
    m_test->setObjectName(u"testConnection"_s);
    m_test->setHeight(32);
    m_storage->setObjectName(u"keyStorage"_s);

    row(m_addressLine, {}, 8)->addWidget(m_address, 1);
    QHBoxLayout *entry = row(nullptr, {}, 8);
    entry->addWidget(m_key, 1);
    entry->addWidget(m_test);
    QHBoxLayout *storage = row(nullptr, {}, 6);
    storage->addWidget(new SpanLabel({TextSpan::of({u"lock"_s, &Theme::faint, 12})}), 0, Qt::AlignTop);
    storage->addWidget(m_storage, 1);
    QVBoxLayout *layout = column(this, {}, 8);
    layout->addWidget(m_addressLine);
    QVBoxLayout *keyLines = column(m_keyLines, {}, 8);
    keyLines->addLayout(entry);
    keyLines->addLayout(storage);
    layout->addWidget(m_keyLines);
    layout->addWidget(m_plan);
    layout->addWidget(makeOutcome());

    connect(reveal, &QAction::triggered, this, [this] {
        m_key->setEchoMode(m_key->echoMode() == QLineEdit::Password ? QLineEdit::Normal
                                                                    : QLineEdit::Password);
    });
    for (const QLineEdit *edit : {m_address, m_key}) {
        connect(edit, &QLineEdit::textEdited, this, [this] {
            m_outcome->hide();
            lookForKey();
        });
        connect(edit, &QLineEdit::returnPressed, m_test, &Button::click);
    }
    connect(m_address, &QLineEdit::editingFinished, this, &ConnectionForm::finishAddress);
    connect(m_test, &Button::clicked, this, &ConnectionForm::test);
    connect(m_plan, &PlanSignIn::signedIn, this, [this] {
        lookForKey();
        test();
    });
    connect(m_plan, &PlanSignIn::signedOut, this, [this] {
        m_outcome->hide();
        lookForKey();
    });
}

QWidget *ConnectionForm::makeOutcome()
{
    m_outcomeText->setObjectName(u"connectionOutcome"_s);
    m_outcomeText->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_outcome->setMinimumHeight(36);
    row(m_afterSuccess);
    QHBoxLayout *layout = row(m_outcome, {12, 4, 4, 4}, 8);
    layout->addWidget(m_outcomeTitle);
    layout->addWidget(m_outcomeText, 1);
    auto *doctor = new Button(tr("Check more…"), Button::Look::Link);
    doctor->setObjectName(u"doctor"_s);
    doctor->setToolTip(tr("Checks the sandbox, git and the keychain, and offers a test conversation."));
    connect(doctor, &Button::clicked, this, &ConnectionForm::openDoctor);
    layout->addWidget(doctor);
    layout->addWidget(m_afterSuccess);
    return m_outcome;
}

void ConnectionForm::present(const Provider &provider, bool showsAddress)
{
    m_provider = provider;
    m_address->setText(provider.baseUrl.toString());
    m_address->setReadOnly(provider.isPinned);
    m_address->setToolTip(provider.isPinned
                              ? tr("The environment, the project or an administrator sets this address.")
                              : QString());
    m_addressLine->setVisible(
        showsAddress && (!provider.usesPlan() || provider.baseUrl != Provider::named(planProvider).baseUrl));
    m_keyLines->setVisible(!provider.usesPlan());
    m_plan->setVisible(provider.usesPlan());
    m_key->clear();
    m_key->setEchoMode(QLineEdit::Password);
    m_outcome->hide();
    if (provider.usesPlan())
        setFocusProxy(m_plan);
    else
        setFocusProxy(showsAddress && provider.baseUrl.isEmpty() ? m_address : m_key);
    lookForKey();
}

Provider ConnectionForm::provider() const
{
    Provider typed = m_provider;
    if (!m_provider.isPinned)
        typed.moveTo(parseBaseUrl(m_address->text()).value_or(QUrl()));
    return typed;
}

bool ConnectionForm::isComplete() const
{
    const Provider typed = provider();
    return !typed.baseUrl.isEmpty()
        && (hasKey() || !isBlank(m_key->text()) || !modelOn(typed, typed.model).needsKey());
}

void ConnectionForm::commitKey()
{
    const Provider typed = provider();
    const QString key = m_key->text().trimmed();
    if (typed.baseUrl.isEmpty() || key.isEmpty())
        return;
    // Clear the field, so that a key entered for one address is not reused when the address changes.
    m_key->clear();
    m_keySource = KeySource::Keychain;
    const QFuture<Result<void>> storing = m_backend.setKey(typed, key);
    emit keySaveStarted(storing);
    whenFinished(storing, this, [this, typed](const Result<void> &stored) {
        if (stored || provider().origin() != typed.origin() || m_provider.name != typed.name)
            return;
        m_keySource = KeySource::ThisRun;
        refresh();
    });
    refresh();
}

void ConnectionForm::addBeforeAddress(QWidget *widget)
{
    static_cast<QBoxLayout *>(m_addressLine->layout())->insertWidget(0, widget);
}

void ConnectionForm::addToOutcome(QWidget *widget)
{
    m_afterSuccess->layout()->addWidget(widget);
}

void ConnectionForm::lookForKey()
{
    m_attempt.request_stop();
    m_attempt = {};
    m_isTesting = false;
    m_hasPassed = false;
    m_keySource = KeySource::None;
    // Skip the lookup while a new address is being typed, since a keychain may ask to be unlocked each time.
    if (provider().origin() == m_provider.origin())
        whenFinishedOrNow(m_backend.findKey(provider()), this,
                          [this, stop = m_attempt.get_token()](KeySource source) {
                              m_keySource = stop.stop_requested() ? m_keySource : source;
                              refresh();
                          });
    refresh();
}

void ConnectionForm::finishAddress()
{
    const Provider typed = provider();
    if (typed.baseUrl.isEmpty() && !isBlank(m_address->text()))
        showOutcome(tr("That is no http or https address."), false);
    if (typed.baseUrl.isEmpty() || typed.baseUrl == m_provider.baseUrl)
        return;
    m_provider = typed;
    if (!m_isTesting)
        lookForKey();
    emit addressEntered();
}

void ConnectionForm::test()
{
    finishAddress();
    m_outcome->hide();
    m_isTesting = true;
    refresh();
    QElapsedTimer timer;
    timer.start();
    whenFinished(m_backend.listModels(provider(), m_key->text().trimmed()), this, m_attempt.get_token(),
                 [this, timer](const ModelListing &models) {
                     m_isTesting = false;
                     m_hasPassed = models.has_value();
                     refresh();
                     if (!models) {
                         showOutcome(models.error().explanation(), false);
                         return;
                     }
                     showOutcome(tr("%1 listed %n model(s) in %2 ms", nullptr, int(models->size()))
                                     .arg(m_provider.baseUrl.host(), QString::number(timer.elapsed())),
                                 true);
                     commitKey();
                     emit connected(*models);
                 });
}

void ConnectionForm::openDoctor()
{
    // A gateway may list no models and still work, so the entered key is taken even after a failed test.
    commitKey();
    (new DoctorDialog(m_backend, provider(), this))->open();
}

void ConnectionForm::showOutcome(const QString &text, bool good)
{
    const ColourRole tone = good ? &Theme::green : &Theme::red;
    m_outcome->setBox(good ? &Theme::addBg : &Theme::delBg, nullptr, 6);
    m_outcomeTitle->setSpans(
        {TextSpan::of({good ? u"check-circle"_s : u"alert"_s, tone}),
         {good ? tr("Connected") : tr("Not connected"), uiFont(12, QFont::DemiBold), tone}});
    m_outcomeText->setText(text);
    m_afterSuccess->setVisible(good);
    m_outcome->show();
}

QString ConnectionForm::storageText() const
{
    if (m_keySource == KeySource::ThisRun)
        return tr("There is no system keychain to keep the key in, so it lasts for this run only.");
    if (m_keySource != KeySource::None && m_keySource != KeySource::Keychain)
        return tr("The key comes from %1, which wins over the keychain at each start.")
            .arg(keySourceName(m_keySource, m_provider));
    return tr("Kept in the system keychain, and sent to this address only.");
}

void ConnectionForm::refresh()
{
    const Provider typed = provider();
    m_key->setPlaceholderText(hasKey() ? tr("A key is set. Paste another to replace it")
                                  : modelOn(typed, typed.model).needsKey()
                                  ? tr("API key")
                                  : tr("API key, if the server asks for one"));
    m_test->setEnabled(isComplete() && !m_isTesting);
    m_storage->setToken(m_keySource == KeySource::ThisRun ? &Theme::amber : &Theme::faint);
    m_storage->setText(storageText());
    m_plan->present(typed, m_keySource == KeySource::Plan);
    emit changed();
}

} // namespace systole
