#pragma once

#include <QTest>

#include <memory>

using namespace Qt::StringLiterals;

namespace systole::testing {

using TestFactory = std::unique_ptr<QObject> (*)();

bool registerTest(const char *name, TestFactory factory);

/// Replaces the environment with a clean one that has a temporary home, so that no test can reach the user's
/// keys, settings, display or keychain. Call this before anything else.
void isolateEnvironment();

/// Runs the test class that the first argument names. Further arguments go to Qt Test. Each class has a
/// process of its own, since some change their process for good.
int runTests(const QStringList &arguments);

/// Returns an empty string if `text.contains(part)` equals `wanted`, and a failure message otherwise.
QString problemWithPart(const QString &text, const QString &part, bool wanted);

} // namespace systole::testing

#define SYSTOLE_TEST(Class)                                                                                  \
    [[maybe_unused]] const bool isRegistered##Class = systole::testing::registerTest(                        \
        #Class, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });

#define VERIFY_CONTAINS(text, part) QCOMPARE(systole::testing::problemWithPart(text, part, true), QString())
#define VERIFY_LACKS(text, part) QCOMPARE(systole::testing::problemWithPart(text, part, false), QString())
